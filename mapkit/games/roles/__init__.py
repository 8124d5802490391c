"""The rules of play that follow from tiles' roles, shared by so_long and every declared game.

This package is not a game. `step` defines what a move does. `reachability` and `board` restate
that in forms which are fast to search, and `tests/declared/test_agreement.py` holds them to it.
"""
