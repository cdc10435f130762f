"""Support vector machines: margins, kernels and landmarks."""

from explorer.labs.svm.lab import Svm

__all__ = ["Svm"]
