"""The window player."""
