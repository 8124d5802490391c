"""LURD notation for moves: `l`, `u`, `r` and `d`, with a capital where a box is pushed."""

import re

from mapkit.core.engine import State
from mapkit.core.errors import MapkitError
from mapkit.core.parts import engine_of
from mapkit.core.solver import Route
from mapkit.core.words import quote_symbol
from mapkit.formats.run_length import MalformedError, expanded

KEYS = {"l": "a", "u": "w", "r": "d", "d": "s"}
_LETTERS = {key: letter for letter, key in KEYS.items()}


def as_lurd(state: State, route: Route) -> str:
    """Spell a route that starts from `state`."""
    engine, letters = engine_of(state.level.game), []
    for step, key in zip(route.steps, route.keys, strict=True):
        before, state = state, engine.step(state, key)
        letter = _LETTERS.get(step, step)
        letters.append(letter.upper() if engine.has_pushed(before, state) else letter)
    return "".join(letters)


def read_lurd(text: str) -> str:
    """The letter of each move. The text may have white space and run lengths, as in `3r2(uL)`."""
    try:
        letters = expanded("".join(text.split()))
    except MalformedError:
        raise MapkitError(
            "in the moves, a count repeats nothing or a bracket is unpaired"
        ) from None
    if wrong := re.search("[^lurdLURD]", letters):
        move = f"move {wrong.start() + 1:,} is {quote_symbol(wrong[0])}"
        raise MapkitError(f"{move}, but LURD has only l, u, r and d, and their capitals")
    return letters


def check_case(number: int, letter: str, before: State, after: State) -> None:
    """Raise MapkitError unless the letter is a capital exactly if its move pushed a box."""
    is_push = engine_of(after.level.game).has_pushed(before, after)
    if letter.isupper() and not is_push:
        raise MapkitError(f"move {number:,} is '{letter}', a push, but it pushes no box")
    if letter.islower() and is_push:
        raise MapkitError(f"move {number:,} pushes a box, so it must be '{letter.upper()}'")
