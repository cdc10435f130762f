"""Presenting, choosing, following and writing lessons."""
