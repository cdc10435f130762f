"""Logistic regression: a probability for each class, from a polynomial score."""

from explorer.labs.logistic.lab import Logistic

__all__ = ["Logistic"]
