"""Fit a curve or a surface with a polynomial, with Gaussian kernels, or with a lookup table."""

from explorer.labs.regression.lab import Regression

__all__ = ["Regression"]
