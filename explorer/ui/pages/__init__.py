"""Pages without controls, for export: pictures, animations and handouts."""
