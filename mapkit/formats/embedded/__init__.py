"""Levels that stand as literals in source code or JSON. Nothing in the file is evaluated."""
