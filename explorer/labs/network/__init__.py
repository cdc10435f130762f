"""A small neural network, to compare with kernels and polynomial features."""

from explorer.labs.network.lab import Network

__all__ = ["Network"]
