"""What the three least-squares labs share: one problem, seen in data space, weight space and Rⁿ."""
