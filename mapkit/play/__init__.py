"""Playing levels: the controller, campaigns, hints, saved games and best results."""
