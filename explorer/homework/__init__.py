"""Judging answers, handing a lesson out, and marking the files that come back."""
