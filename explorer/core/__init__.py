"""The values that every layer shares: points, settings, the view, figures and reports."""
