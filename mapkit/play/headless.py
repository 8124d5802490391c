"""Play a string of keys with no screen."""

from collections.abc import Callable, Iterator
from functools import partial

from mapkit.core.parts import format_of, solver_of
from mapkit.core.words import counted
from mapkit.play.campaign import Campaign
from mapkit.play.hints import comparison
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.background_solver import DEFAULT_SECONDS
from mapkit.tasks.lurd import KEYS, check_case, read_lurd
from mapkit.tasks.solve import find_route

JSON_VERSION = 1

Script = Iterator[Callable[[Playthrough], None]]
"""The moves that are left, each as a function that makes it."""


def play_keys(play: Playthrough, keys: str, lurd: bool = False) -> None:
    _run(play, _lurd_script(keys) if lurd else _key_script(keys, play))
    _compare_with_shortest(play)


def play_campaign(
    campaign: Campaign, play: Playthrough, keys: str, lurd: bool = False
) -> tuple[Playthrough, int]:
    """Play the keys across levels. Returns the last game, and the moves of those before it."""
    remaining, earlier_moves = _lurd_script(keys) if lurd else _key_script(keys, play), 0
    said: list[str] = []
    while True:
        _run(play, remaining, until_won=campaign.has_next)
        if play.state.outcome != "won":
            break
        won = f"Won {campaign.stage.name} in {counted(play.state.moves, 'move')}."
        said += [won, *campaign.record(play)]
        if not campaign.has_next:
            break
        earlier_moves += play.state.moves
        play = campaign.start(campaign.index + 1, play.seed)
    _compare_with_shortest(play)
    play.say(*said, *play.state.messages)
    return play, earlier_moves


def succeeded(play: Playthrough) -> bool:
    return play.state.outcome == ("won" if play.engine.can_be_won else "playing")


def _key_script(text: str, play: Playthrough) -> Script:
    """`u` undoes a move. White space is skipped, unless the level uses it as a key."""
    own = play.own_keys
    for key in text.lower():
        if key == "u":
            yield Playthrough.undo
        elif key in own or not key.isspace():
            yield partial(Playthrough.press, key=key)


def _lurd_script(text: str) -> Script:
    """Moves with no capital at all do not mark their pushes, and are played as they are."""
    letters = read_lurd(text)
    marks_pushes = not letters.islower()

    def move(number: int, letter: str, play: Playthrough) -> None:
        before = play.state
        play.press(KEYS[letter.lower()])
        if marks_pushes and before.outcome == "playing":
            check_case(number, letter, before, play.state)

    return (partial(move, number, letter) for number, letter in enumerate(letters, 1))


def _run(play: Playthrough, script: Script, until_won: bool = False) -> None:
    while not (until_won and play.state.outcome == "won") and (move := next(script, None)):
        move(play)


def _compare_with_shortest(play: Playthrough) -> None:
    solver = solver_of(play.level.game) if play.level.game.solver else None
    # A script should not wait for a long search that it did not ask for.
    scored = solver and solver.scores_play and solver.is_quick(play.first)
    if (
        scored
        and play.state.outcome == "won"
        and (route := find_route(play.first, DEFAULT_SECONDS))
    ):
        play.say(*play.state.messages, comparison(play.state, route))


def seen_rows(play: Playthrough) -> list[str]:
    """What the player sees, in the notation of a map file."""
    level = play.state.level
    view = play.engine.view(play.state, level.grid.bounds)
    spellings = {code: level.symbol(code) for code in set(view.grid.cells)}
    spellings[level.tiles.floor.code] = level.layout.floor or level.tiles.floor.symbol
    rows = [[spellings[code] for code in view.grid.row(row)] for row in view.window.rows]
    for cell, looks in view.above.items():
        rows[cell // view.grid.width][cell % view.grid.width] = looks[-1].symbol
    return format_of(level.game).line_up(rows)


def as_json(
    play: Playthrough, campaign: Campaign | None = None, earlier_moves: int = 0
) -> dict[str, object]:
    return {
        "version": JSON_VERSION,
        "outcome": play.state.outcome,
        "moves": earlier_moves + play.state.moves,
        **({"level": campaign.index + 1, "levels": len(campaign.stages)} if campaign else {}),
        "seed": play.seed,
        "rows": seen_rows(play),
        "status": {stat.key: stat.value for stat in play.engine.status(play.state)},
        "messages": play.state.messages,
    }


def as_text(
    play: Playthrough, campaign: Campaign | None = None, earlier_moves: int = 0
) -> list[str]:
    figures = [f"Level: {campaign.progress}"] if campaign else []
    figures += [
        f"{stat.label}: {stat.text}" if stat.label else stat.text
        for stat in play.engine.status(play.state)
        if stat.text
    ]
    figures += [f"Moves: {earlier_moves + play.state.moves}", f"Outcome: {play.state.outcome}"]
    return [*seen_rows(play), "", "   ".join(figures), *play.state.messages]
