"""Memory that the program loses or misuses."""
