"""The editor without its window: the document, undo, tools and checks."""
