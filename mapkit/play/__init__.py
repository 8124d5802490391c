"""One play-through: history, seed, clocks, hints, and save and resume."""
