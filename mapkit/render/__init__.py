"""Pictures of levels and games: sprites, and whole boards made of them."""
