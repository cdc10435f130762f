"""What every classifier shares: one-vs-all, its picture, and the views that judge it."""
