"""Walk downhill on the squared loss: GD, SGD, momentum and Adam."""

from explorer.labs.descent.lab import Descent

__all__ = ["Descent"]
