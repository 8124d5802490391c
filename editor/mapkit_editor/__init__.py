"""The Tk editor and the window player."""
