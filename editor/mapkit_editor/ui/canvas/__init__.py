"""The picture of the map, and the pointer on it."""
