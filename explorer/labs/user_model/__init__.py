"""The lab for an object with `fit` and `predict`, which `explorer.show` was given."""
