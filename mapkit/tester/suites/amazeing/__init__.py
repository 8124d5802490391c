"""The suite for A-Maze-ing."""

import os
import shutil
import sys
from functools import partial

from mapkit.core.errors import MapkitError
from mapkit.core.words import listed, visible
from mapkit.tester.plan import Check, Plan, Request
from mapkit.tester.running.runner import Runner
from mapkit.tester.suites.amazeing.configs import Configs, own_keys
from mapkit.tester.suites.amazeing.trial import run_case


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
    run = partial(run_case, runner, request.timeout)
    seed = {"SEED": str(request.seed)}
    own = {**own_keys(runner.folder), **seed}
    key_sets = [seed, {}] if own == seed else [seed, {}, own]
    styles = [Configs(request.seed, keys) for keys in key_sets]
    tried = list(runner.in_parallel(run, [style.control_case() for style in styles]))
    best = min(tried, key=lambda trial: (not trial.wrote, trial.verdict.failed))
    configs = styles[tried.index(best)]
    notes = [f"The program is run with {visible(runner.command[0])}."]
    if configs.further_keys.keys() - seed.keys():
        keys = listed([visible(key) for key in configs.further_keys])
        notes.append(f"It needs more keys than the subject's, so every case has {keys}.")
    if request.leaks or request.play:
        notes.append("--leaks and --play add nothing for A-Maze-ing.")
    why = "the program writes no maze for a valid configuration, so a refusal shows nothing"
    checks = [Check(case, lambda case: run(case).verdict) for case in configs.cases()]
    return Plan(best.verdict, checks, notes, None if best.wrote else why)
