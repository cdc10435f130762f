"""Training a classifier step by step, by GD, SGD, momentum or Adam, with a playhead."""
