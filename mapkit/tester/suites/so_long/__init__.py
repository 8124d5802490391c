"""The suite for so_long."""

from dataclasses import replace

from mapkit.games.so_long import GAME
from mapkit.tester.cases import DIALECTS
from mapkit.tester.plan import Plan, Request
from mapkit.tester.running.runner import Runner
from mapkit.tester.suites.so_long.maps import CONTROL_SIZES, Maps, generated
from mapkit.tester.suites.so_long.play import PlayChecks
from mapkit.tester.suites.so_long.sprites import sprite_checks
from mapkit.tester.window_games.control import find_control, usable_screen
from mapkit.tester.window_games.own_maps import own_checks
from mapkit.tester.window_games.planner import Planner, executable_command
from mapkit.tester.window_games.player import Player

command = executable_command

_USUAL_TILE = 32


def plan(request: Request, runner: Runner) -> Plan:
    options = request.loader.settings(GAME, request.program).options
    levels = (generated(options, request.seed, size) for size in CONTROL_SIZES)
    rounds = ([Maps(level, dialect, request.seed) for dialect in DIALECTS] for level in levels)
    control = find_control(request, runner, rounds, Maps.control_case)
    maps = control.style
    # Work out the largest map that fits the screen, unless the program has size limits of its own,
    # as one that refused the first size does.
    if maps.size == CONTROL_SIZES[0]:
        tile = max(1, control.seen.window_width // maps.size[0] or _USUAL_TILE)
        columns, rows = (side // tile for side in usable_screen(runner))
        maps = replace(maps, largest=(max(columns, maps.size[0]), max(rows, maps.size[1])))
    planner = Planner(request, runner, control)
    checks = [
        *map(planner.check, maps.cases()),
        *sprite_checks(request, runner, control, planner),
        *own_checks(request, GAME, maps.judged, planner),
    ]
    play = PlayChecks(Player(runner, request.timeout), maps)
    style = f"The program reads maps with {maps.dialect}"
    return planner.plan(checks, play.checks(), [play.winning()], style)
