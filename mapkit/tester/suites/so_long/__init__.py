"""The suite for so_long."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mapkit.core.words import listed, visible
from mapkit.games.so_long import GAME
from mapkit.tester.cases import DIALECTS
from mapkit.tester.plan import Check, Plan, Request, skipped
from mapkit.tester.running.runner import Runner
from mapkit.tester.suites.so_long.maps import CONTROL_SIZES, Maps, generated
from mapkit.tester.suites.so_long.play import PlayChecks
from mapkit.tester.suites.so_long.random_maps import searches
from mapkit.tester.window_games.control import find_control
from mapkit.tester.window_games.own_maps import own_checks
from mapkit.tester.window_games.planner import Planner, executable_command
from mapkit.tester.window_games.player import Player
from mapkit.tester.window_games.search import search_checks

command = executable_command

_USUAL_TILE = 32
_COMMON_SCREEN = (1920, 1080)
_IMAGES = (".xpm", ".xpm42", ".png")
_SPOILT = {"missing": None, "empty": b""}
_MOST_SPRITES = 12
"""The most sprites to try without `--play` or `--only`. Each costs two starts of the graphics."""


def plan(request: Request, runner: Runner) -> Plan:
    options = request.options(GAME)
    levels = (generated(options, request.seed, size) for size in CONTROL_SIZES)
    rounds = ([Maps(level, dialect, request.seed) for dialect in DIALECTS] for level in levels)
    control = find_control(request, runner, rounds, Maps.control_case)
    maps = control.style
    # Work out the largest map that fits the screen, unless the program has size limits of its own,
    # as one that refused the first size does.
    if maps.size == CONTROL_SIZES[0]:
        tile = max(1, control.seen.window_width // maps.size[0] or _USUAL_TILE)
        screen = runner.screen.size if runner.screen else _COMMON_SCREEN
        columns, rows = (side // tile for side in map(min, screen, _COMMON_SCREEN))
        maps = replace(maps, largest=(max(columns, maps.size[0]), max(rows, maps.size[1])))
    planner = Planner(request, runner, control)
    sprites = [name for name in runner.files_read() if name.lower().endswith(_IMAGES)]
    tried = sprites if request.play or request.only else _sample(sprites)
    checks = [
        *search_checks(planner, maps.from_lines, searches(request.seed)),
        *map(planner.check, maps.cases()),
        *_sprite_checks(planner, tried),
        *own_checks(planner, GAME, maps.judged),
    ]
    play = PlayChecks(Player(runner, request.timeout), maps)
    style = f"The program reads maps with {maps.dialect}"
    whole = planner.plan(checks, play.checks(), [play.winning()], style)
    if untried := [visible(name) for name in sprites if name not in tried]:
        names = listed(untried, limit=2)
        return whole._replace(left_out=[f"{names}, missing or empty: run with --only sprites"])
    return whole


def _sample(sprites: list[str]) -> list[str]:
    """At most `_MOST_SPRITES` of the sprites, evenly spread."""
    if len(sprites) <= _MOST_SPRITES:
        return sprites
    last = len(sprites) - 1
    return [sprites[last * step // (_MOST_SPRITES - 1)] for step in range(_MOST_SPRITES)]


def _sprite_checks(planner: Planner, sprites: Sequence[str]) -> Iterator[Check]:
    """Spoil images that the control case read. The folder's other images may be unused."""
    for state, data in _SPOILT.items():
        case = replace(planner.control.case, name=f"sprites/{state}", expect="either")
        if not sprites:
            yield skipped(case, "the program was not seen to read an image from its folder")
        for sprite in sprites:
            name, why = f"{case.name}/{sprite}", f"{sprite} is {state}"
            spoilt = replace(case, name=name, expect="reject", why=why, replaced={sprite: data})
            yield planner.check(spoilt)
