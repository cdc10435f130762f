"""The solver for sums of many Gaussians: the Gaussian (RBF) kernel, and many landmarks."""
