"""Opening, saving, autosave and exports."""
