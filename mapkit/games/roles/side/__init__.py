"""The rules of play for a game with `jump`, which is seen from the side.

`physics` defines how the player moves. `jumps` restates that by whole cells, which is fast to
search. It may allow a little more and never less, and `tests/side/test_reach.py` holds it to that.
"""
