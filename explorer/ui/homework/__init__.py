"""Answering questions, progress through the course, handing out and marking."""
