"""Play a string of keys with no screen."""

from collections.abc import Iterator

from mapkit.core.parts import format_of, solver_of
from mapkit.core.words import counted
from mapkit.play.campaign import Campaign
from mapkit.play.hints import comparison
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.background_solver import DEFAULT_SECONDS
from mapkit.tasks.solve import find_route

JSON_VERSION = 1


def play_keys(play: Playthrough, keys: str) -> None:
    _press_all(play, _keys_in(keys, play))
    _compare_with_shortest(play)


def play_campaign(campaign: Campaign, play: Playthrough, keys: str) -> tuple[Playthrough, int]:
    """Play the keys across levels. Returns the last game, and the moves of those before it."""
    remaining, earlier_moves = _keys_in(keys, play), 0
    said: list[str] = []
    while True:
        _press_all(play, remaining, until_won=campaign.has_next)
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


def _keys_in(text: str, play: Playthrough) -> Iterator[str]:
    """Yield the keys of a script. White space is skipped, unless the level uses it as a key."""
    own = play.own_keys
    return (key for key in text.lower() if key in own or not key.isspace())


def _press_all(play: Playthrough, keys: Iterator[str], until_won: bool = False) -> None:
    """Press the keys in order. `u` undoes a move, as in interactive play."""
    while not (until_won and play.state.outcome == "won") and (key := next(keys, None)):
        if key == "u":
            play.undo()
        else:
            play.press(key)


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
