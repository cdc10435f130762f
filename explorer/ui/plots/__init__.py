"""The views, and the gestures and tools that work in them."""
