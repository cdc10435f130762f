"""What is saved and undone: scenes, lessons and their history."""
