"""The solvers, on NumPy alone: arrays in, frozen results out. A point is a row."""
