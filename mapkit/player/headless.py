"""Play a string of keys with no screen."""

from mapkit.core.parts import format_of, solver_of
from mapkit.play.background_solver import DEFAULT_SECONDS
from mapkit.play.hints import comparison
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.solve import find_route

JSON_VERSION = 1


def play_keys(game: Playthrough, keys: str) -> None:
    """White space is passed over, and `u` undoes as it does on a screen."""
    for key in "".join(keys.lower().split()):
        if key == "u":
            game.undo()
        else:
            game.press(key)
    solver = solver_of(game.level.game) if game.level.game.solver else None
    # A script should not wait for a long search that it did not ask for.
    scored = solver and solver.scores_play and solver.is_quick(game.first)
    if (
        scored
        and game.state.outcome == "won"
        and (route := find_route(game.first, DEFAULT_SECONDS))
    ):
        game.say(*game.state.messages, comparison(game.state, route))


def seen_rows(game: Playthrough) -> list[str]:
    """What the player sees, in the notation of a map file."""
    level = game.state.level
    view = game.engine.view(game.state, level.grid.bounds)
    spellings = {code: level.symbol(code) for code in set(view.grid.cells)}
    spellings[level.tiles.floor.code] = level.layout.floor or level.tiles.floor.symbol
    rows = [[spellings[code] for code in view.grid.row(row)] for row in view.window.rows]
    for cell, looks in view.above.items():
        rows[cell // view.grid.width][cell % view.grid.width] = looks[-1].symbol
    return format_of(level.game).line_up(rows)


def as_json(game: Playthrough) -> dict[str, object]:
    return {
        "version": JSON_VERSION,
        "outcome": game.state.outcome,
        "moves": game.state.moves,
        "seed": game.seed,
        "rows": seen_rows(game),
        "status": {stat.key: stat.value for stat in game.engine.status(game.state)},
        "messages": game.state.messages,
    }


def as_text(game: Playthrough) -> list[str]:
    figures = [f"{stat.label}: {stat.text}" for stat in game.engine.status(game.state)]
    figures += [f"Moves: {game.state.moves}", f"Outcome: {game.state.outcome}"]
    return [*seen_rows(game), "", "   ".join(figures), *game.state.messages]
