"""Walking through a scene: a cell at a time, or smoothly while keys are held."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from mapkit.core.engine import Controls, FirstPersonEngine, Size, Stat, State, View
from mapkit.core.grid import Rect
from mapkit.core.level import Level
from mapkit.core.tiles import Look
from mapkit.core.words import cell_place
from mapkit.games.cub3d.pose import Pose, start_pose
from mapkit.games.cub3d.tiles import COMPASS, FACINGS, FLOOR, START, STARTS, ground_codes

if TYPE_CHECKING:
    from PIL.Image import Image

CELLS_A_SECOND = 3.0
RADIANS_A_SECOND = 2.4
RADIUS = 0.2
"""Half the side of the square that the player occupies, in cells."""

_LONGEST_STEP = RADIUS / 2
_ARMS_LENGTH = 1.5
_GAP = 1e-6
_STEPS = "wdsa"
"""The keys that walk, clockwise from straight ahead."""
_TURNS = {"q": -1, "e": 1}
_USE = " "


@dataclass(frozen=True, kw_only=True)
class Visit(State):
    pose: Pose
    open_doors: frozenset[int] = frozenset()

    def cell_at(self, x: float, y: float) -> int | None:
        grid = self.level.grid
        on_grid = 0 <= x < grid.width and 0 <= y < grid.height
        return int(y) * grid.width + int(x) if on_grid else None

    def is_door(self, cell: int | None) -> bool:
        level = self.level
        return cell is not None and level.grid.cells[cell] in level.tiles.with_role("door")

    def is_free(self, cell: int | None) -> bool:
        if cell is None or self.level.grid.cells[cell] not in ground_codes(self.level.tiles):
            return False
        return cell in self.open_doors or not self.is_door(cell)

    def cells_under(self, x: float, y: float) -> Iterator[int | None]:
        return (
            self.cell_at(x + dx, y + dy) for dx in (-RADIUS, RADIUS) for dy in (-RADIUS, RADIUS)
        )


class SceneEngine(FirstPersonEngine[Visit]):
    can_be_won = False
    held_keys = _STEPS + "".join(_TURNS)

    def start(self, level: Level, seed: int, at: int | None = None) -> Visit:
        state = Visit(level=level, pose=start_pose(level.grid, at))
        here = self.focus(state)
        return replace(state, open_doors=frozenset([here])) if state.is_door(here) else state

    def _move(self, state: Visit, key: str) -> Visit:
        grid, here, quarters = state.level.grid, self.focus(state), state.pose.quarters
        if key == _USE:
            return _use_door(state)
        if key in _TURNS:
            pose = Pose.on(grid, here, quarters + _TURNS[key])
        elif len(key) == 1 and key in _STEPS:
            cell = grid.beside(here, _STEPS[(quarters + _STEPS.index(key)) % 4])
            if cell is None or not state.is_free(cell):
                shut = "The door is shut; space opens it."
                return state.saying(shut if state.is_door(cell) else "A wall is in the way.")
            pose = Pose.on(grid, cell, quarters)
        else:
            return state.saying("Walk with w, a, s and d, and turn with q and e.")
        return replace(state, pose=pose, moves=state.moves + 1, messages=())

    def advance(self, state: Visit, held: Mapping[str, float], seconds: float) -> Visit:
        ahead, right, turn = (held.get(on, 0) - held.get(off, 0) for on, off in ("ws", "da", "eq"))
        if not (ahead or right or turn):
            return state
        pose, parts = state.pose, max(1, math.ceil(seconds * CELLS_A_SECOND / _LONGEST_STEP))
        stride = seconds / parts * CELLS_A_SECOND / max(1, math.hypot(ahead, right))
        for _ in range(parts):
            angle = pose.angle + turn * RADIANS_A_SECOND * seconds / parts
            pose = pose._replace(angle=angle % math.tau)
            dx, dy = (ahead * a + right * r for a, r in zip(pose.ahead, pose.right, strict=True))
            pose = _slid(state, pose, dx * stride, dy * stride)
        return replace(state, pose=pose, messages=())

    def turn(self, state: Visit, radians: float) -> Visit:
        angle = (state.pose.angle + radians) % math.tau
        return replace(state, pose=state.pose._replace(angle=angle))

    def picture(self, state: Visit, size: Size, *, instruments: bool = True) -> "Image":
        from mapkit.games.cub3d.view import draw_minimap, render

        image = render(state.level, state.pose, size, state.open_doors)
        if instruments:
            draw_minimap(image, state.level, state.pose, state.open_doors)
        return image

    def picture_notice(self, level: Level) -> str:
        from mapkit.games.cub3d.surfaces import why_replaced

        return why_replaced(level)

    def view(self, state: Visit, window: Rect) -> View:
        level = state.level
        part = level.grid.cropped(window)
        bare = part.cells.translate(bytes.maketrans(START.codes, bytes([FLOOR.code]) * 4))
        above: dict[int, tuple[Look, ...]] = {
            door: (level.tiles.look(level.grid.cells[door])._replace(sprite="door-open"),)
            for door in state.open_doors
        }
        here = self.focus(state)
        above[here] = (*above.get(here, ()), STARTS[state.pose.quarters].look)
        return View(window, part.with_cells(bare), above)

    def status(self, state: Visit) -> list[Stat]:
        row, column, quarters = int(state.pose.y), int(state.pose.x), state.pose.quarters
        return [
            Stat("row", row, "", cell_place(row, column)),
            Stat("column", column, "", ""),
            Stat("facing", FACINGS[quarters], "Facing", COMPASS[quarters]),
        ]

    def focus(self, state: Visit) -> int:
        return state.pose.cell(state.level.grid)

    def controls(self, level: Level) -> list[Controls]:
        doors = [Controls("Door", _USE)] if level.tiles.with_role("door") else []
        return [Controls("Walk", "wasd"), Controls("Turn (or arrows)", "".join(_TURNS)), *doors]

    def arrow(self, state: Visit, direction: str) -> str:
        return {"a": "q", "d": "e"}.get(direction, direction)


def _slid(state: Visit, pose: Pose, dx: float, dy: float) -> Pose:
    """Move the player one axis at a time, so that a step into a wall slides along it."""

    def moved(start: float, step: float, cells: Iterator[int | None]) -> float:
        if all(map(state.is_free, cells)):
            return start + step
        return math.floor(start) + (1 - RADIUS - _GAP if step > 0 else RADIUS + _GAP)

    x = moved(pose.x, dx, state.cells_under(pose.x + dx, pose.y))
    return Pose(x, moved(pose.y, dy, state.cells_under(x, pose.y + dy)), pose.angle)


def _use_door(state: Visit) -> Visit:
    """Open or shut the nearest door straight ahead."""
    pose, (dx, dy) = state.pose, state.pose.ahead
    under = set(state.cells_under(pose.x, pose.y))
    for part in range(round(_ARMS_LENGTH / _LONGEST_STEP)):
        cell = state.cell_at(pose.x + dx * part * _LONGEST_STEP, pose.y + dy * part * _LONGEST_STEP)
        if cell is not None and state.is_door(cell) and cell not in under:
            doors = state.open_doors ^ {cell}
            return replace(state, open_doors=doors, moves=state.moves + 1, messages=())
        if not state.is_free(cell):
            break
    in_doorway = any(map(state.is_door, under))
    return state.saying("You are in the door's way." if in_doorway else "There is no door ahead.")


ENGINE = SceneEngine()
