"""Start the program apart from the user's files, drive its window, and end all it started."""
