"""`mapkit.toml`: reading it, and writing into it."""
