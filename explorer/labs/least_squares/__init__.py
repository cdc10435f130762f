"""What the regression, descent and projection labs share.

`lab` turns settings and points into a `problem`, which each lab solves and keeps in a `fit`.
`canvas`, `panels`, `readouts` and `script` then show that fit.
"""
