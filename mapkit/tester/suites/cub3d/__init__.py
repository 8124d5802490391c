"""The suite for cub3D."""

from functools import partial

from mapkit.games.cub3d import GAME
from mapkit.games.cub3d.header import optional
from mapkit.tester.cases import DIALECTS
from mapkit.tester.plan import Plan, Request
from mapkit.tester.running.runner import Runner
from mapkit.tester.suites.cub3d.broken_scenes import broken_cases
from mapkit.tester.suites.cub3d.play import PlayChecks
from mapkit.tester.suites.cub3d.random_scenes import searches
from mapkit.tester.suites.cub3d.scenes import IMAGE_KINDS, Scenes
from mapkit.tester.suites.cub3d.valid_scenes import disputed_cases, valid_cases
from mapkit.tester.window_games.control import find_control
from mapkit.tester.window_games.own_maps import own_checks
from mapkit.tester.window_games.planner import Planner, argument_cases, executable_command
from mapkit.tester.window_games.player import MENU_KEYS, Player
from mapkit.tester.window_games.search import search_checks

command = executable_command


def plan(request: Request, runner: Runner) -> Plan:
    options = request.options(GAME)
    # A bonus program may require its extra elements.
    extras = [(), optional(options)] if optional(options) else [()]
    rounds = (
        [Scenes(options, dialect, kind, extra) for dialect in dialects for kind in IMAGE_KINDS]
        for dialects in (DIALECTS[:2], DIALECTS[2:])
        for extra in extras
    )
    control = find_control(request, runner, rounds, Scenes.control_case)
    scenes = control.style
    planner = Planner(request, runner, control, MENU_KEYS)
    cases = [
        *valid_cases(scenes, request.seed),
        *disputed_cases(scenes),
        *broken_cases(scenes),
        *argument_cases(control.case),
    ]
    own = own_checks(planner, GAME, partial(scenes.own, runner.folder))
    play = PlayChecks(Player(runner, request.timeout), scenes)
    style = f"The program reads {scenes.kind.upper()} textures, and scenes with {scenes.dialect}"
    random = search_checks(planner, scenes.case, searches(scenes, request.seed))
    return planner.plan([*random, *map(planner.check, cases), *own], play.checks(), [], style)
