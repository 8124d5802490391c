"""The table of commands, and the actions that need a window."""
