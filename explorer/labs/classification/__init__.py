"""What every classifier shares: one-vs-all, its picture, and the views that judge it.

To write a classifier, start with `lab.ClassifierLab` and `model.SimpleModel`.
"""
