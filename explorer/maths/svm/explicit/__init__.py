"""The solver for kernels with few features: linear, polynomial, and a few landmarks."""
