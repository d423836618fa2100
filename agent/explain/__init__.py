"""What to tell the author of an argument that is not proved."""
