"""The suite for A-Maze-ing."""

import os
import shutil
import sys
from collections.abc import Sequence

from mapkit.core.errors import MapkitError
from mapkit.core.words import listed, visible
from mapkit.games.amazeing import GAME
from mapkit.games.amazeing.tiles import is_old
from mapkit.tester.plan import Check, Plan, Request
from mapkit.tester.running.runner import Runner
from mapkit.tester.suites.amazeing.configs import SEED, Configs, further_keys, own_config, sized
from mapkit.tester.suites.amazeing.features import feature_checks
from mapkit.tester.suites.amazeing.seeds import SeedChecks, seed_keys
from mapkit.tester.suites.amazeing.trial import Trials

_SQUARE = {**sized(15, 15), "ENTRY": "1,0", "EXIT": "14,12"}


def command(request: Request) -> list[str]:
    """The Python command. The script's path is relative, so that the scratch copy of it runs."""
    if request.own_maps:
        raise MapkitError("an A-Maze-ing program reads no maps").hinting("leave out --maps")
    folder, name = os.path.split(request.program)
    return [_interpreter(folder), name if name[0] != "-" else f"./{name}"]


def _interpreter(folder: str) -> str:
    """Find the Python that has the program's packages, which mapkit's own may lack."""
    for name in () if os.environ.get("VIRTUAL_ENV") else (".venv", "venv"):
        if os.access(python := os.path.join(folder, name, "bin", "python"), os.X_OK):
            return os.path.abspath(python)
    return os.path.abspath(shutil.which("python3") or sys.executable)


def plan(request: Request, runner: Runner) -> Plan:
    config = own_config(runner.folder)
    seed, own = {SEED: str(request.seed)}, further_keys(config)
    key_sets = [seed, {}] if own.keys() <= {SEED} else [seed, {}, own | seed, own]
    styles = [Configs(request.seed, keys) for keys in key_sets]
    trials = Trials(runner, request.timeout)
    tried = list(runner.in_parallel(trials.run, [style.control_case() for style in styles]))
    best = min(tried, key=lambda trial: (not trial.wrote, trial.verdict.failed))
    configs, control = styles[tried.index(best)], best.verdict
    trials = trials._replace(control_failed=control.failed)
    notes = [f"The program is run with {visible(runner.command[0])}."]
    if configs.further_keys.keys() - seed.keys():
        keys = listed([visible(key) for key in configs.further_keys])
        notes.append(f"It needs more keys than the subject's, so every case has {keys}.")
    if request.leaks or request.play:
        notes.append("--leaks and --play add nothing for A-Maze-ing.")
    wants_board = not is_old(request.options(GAME))
    checks = [
        *SeedChecks(trials, configs, seed_keys(config)).checks(),  # the slowest start first
        *feature_checks(trials, configs, wants_board),
        *(Check(case, lambda case: trials.run(case).verdict) for case in configs.cases()),
    ]
    if best.wrote:
        return Plan(control, checks, notes)
    if not control.failed:
        return Plan(control, checks, notes, control.detail)
    if control.result != "hang" and (hint := _hint_from_a_square(trials, styles)):
        control = control._replace(detail=f"{control.detail}; {hint}")
    why = "the program writes no maze for a valid configuration, so a refusal shows nothing"
    return Plan(control, checks, notes, why)


def _hint_from_a_square(trials: Trials, styles: Sequence[Configs]) -> str | None:
    """Look for swapped x and y. They put an exit outside an oblong maze, but not a square one."""
    cases = [style.valid("valid/square", _SQUARE, "") for style in styles]
    for trial in list(trials.runner.in_parallel(trials.run, cases)):
        if trial.wrote:
            fault = f" ({trial.verdict.detail})" if trial.verdict.failed else ""
            return f"x and y may be swapped, since it does write a square maze{fault}"
    return None
