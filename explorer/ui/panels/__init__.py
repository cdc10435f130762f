"""The bars and docks around the views."""
