"""Map text in and out, and safe access to files."""
