"""Searches on grids. Nothing here knows a game."""
