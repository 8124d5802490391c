"""The suite for so_long."""

from dataclasses import replace

from mapkit.games.so_long import GAME
from mapkit.tester.cases import DIALECTS
from mapkit.tester.running.runner import Runner
from mapkit.tester.suite import Plan, Request
from mapkit.tester.suites import windowed
from mapkit.tester.suites.control import find_control, usable_screen
from mapkit.tester.suites.own_maps import own_checks
from mapkit.tester.suites.so_long.maps import CONTROL_SIZES, Maps, generated
from mapkit.tester.suites.so_long.play import Play
from mapkit.tester.suites.so_long.sprites import sprite_checks
from mapkit.tester.suites.window_play import Player

command = windowed.command

_USUAL_TILE = 32


def plan(request: Request, runner: Runner) -> Plan:
    options = request.loader.settings(GAME, request.program).options
    levels = (generated(options, request.seed, size) for size in CONTROL_SIZES)
    rounds = ([Maps(level, dialect, request.seed) for dialect in DIALECTS] for level in levels)
    control = find_control(request, runner, rounds, Maps.control_case)
    maps = control.style
    # A program that refused the first size has limits of its own.
    if maps.size == CONTROL_SIZES[0]:
        tile = max(1, control.seen.window_width // maps.size[0] or _USUAL_TILE)
        columns, rows = (side // tile for side in usable_screen(runner))
        maps = replace(maps, largest=(max(columns, maps.size[0]), max(rows, maps.size[1])))
    planner = windowed.Planner(request, runner, control)
    checks = [
        *map(planner.check, maps.cases()),
        *sprite_checks(request, runner, control, planner),
        *own_checks(request, GAME, maps.judged, planner),
    ]
    play = Play(Player(runner, request.timeout), maps)
    style = f"The program reads maps with {maps.dialect}"
    return planner.plan(checks, play.checks(), [play.winning()], style)
