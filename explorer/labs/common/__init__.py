"""What labs of both families draw and compute in the same way."""
