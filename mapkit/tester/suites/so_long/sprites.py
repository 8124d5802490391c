"""Cases in which one of the program's own sprites is missing or empty, in the scratch copy."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mapkit.tester.plan import Check, Request, skipped
from mapkit.tester.running.runner import Runner
from mapkit.tester.window_games.control import Control
from mapkit.tester.window_games.planner import Planner

_IMAGES = (".xpm", ".xpm42", ".png")
_SPOILT = {"missing": None, "empty": b""}
_MOST_SPRITES = 12
"""The most sprites to try without `--play` or `--only`. Each costs two starts of the graphics."""


def sprite_checks(
    request: Request, runner: Runner, control: Control[Any], planner: Planner
) -> Iterator[Check]:
    """Spoil each image that the control case read. The folder's other images may be unused."""
    sprites = [name for name in runner.files_read() if name.lower().endswith(_IMAGES)]
    if not request.play and not request.only and len(sprites) > _MOST_SPRITES:
        last = len(sprites) - 1
        sprites = [sprites[last * step // (_MOST_SPRITES - 1)] for step in range(_MOST_SPRITES)]
    for state, data in _SPOILT.items():
        case = replace(control.case, name=f"sprites/{state}", expect="either")
        if not sprites:
            yield skipped(case, "the program was not seen to read an image from its folder")
        for sprite in sprites:
            name, why = f"{case.name}/{sprite}", f"{sprite} is {state}"
            spoilt = replace(case, name=name, expect="reject", why=why, replaced={sprite: data})
            yield planner.check(spoilt)
