"""What keeps extreme inputs accurate and large ones quick. The models call it by name."""
