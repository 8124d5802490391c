"""Start the program, keep it away from the user's files, and end all that it started."""
