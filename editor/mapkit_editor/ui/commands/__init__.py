"""Every command, and the work of those that need a window."""
