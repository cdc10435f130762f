"""Ready-made points: seeded shapes, and a few real data sets."""

from explorer.samples.datasets import DATASETS, Dataset
from explorer.samples.shapes import SHAPES, Shape, generate

__all__ = ["DATASETS", "SHAPES", "Dataset", "Shape", "generate"]
