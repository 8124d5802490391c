"""Breadth-first search of a maze: what can be reached, the shortest ways, and the loops."""

from functools import lru_cache
from itertools import islice

from mapkit.core.grid import mask_of
from mapkit.games.amazeing.tiles import OPPOSITE, SIDE_OF_STEP, SOLID
from mapkit.games.amazeing.walls import Walls, offsets, walls_in

# A cell's byte has its walls in the low half and, once reached, the side that leads back in the
# high half. One array then serves as the maze, the visited set and the tree.
_ROOT = 0xF0
_WAITING = bytes(range(16))
_WAY_BACK = bytes(0 if state >= _ROOT else state >> 4 for state in range(256))
_STEP_FROM = {OPPOSITE[side]: step for step, side in SIDE_OF_STEP.items()}
_LOOPS_COMPARED = 20


@lru_cache(maxsize=8)
def _next_steps(width: int) -> list[tuple[tuple[int, int], ...]]:
    """For each state of a cell: the offset to each next cell, and that cell's way back."""
    ways = [(side, (offset, OPPOSITE[side] << 4)) for side, offset in offsets(width).items()]
    return [
        tuple(way for side, way in ways if not (state | _WAY_BACK[state]) & side)
        for state in range(256)
    ]


class BfsTree:
    """The shortest ways from one cell, which is not solid, to all that it reaches."""

    def __init__(self, walls: Walls, start: int) -> None:
        self.start, self._walls = start, walls
        self._offsets = offsets(walls.grid.width)
        solid = int.from_bytes(walls.solid, "little") * _ROOT
        states = int.from_bytes(walls.closed, "little") | solid
        self._states = bytearray(states.to_bytes(len(walls.closed), "little"))
        self._explore(start)
        self.cut_off = mask_of(bytes(self._states), _WAITING)
        """1 for each cell that is neither solid nor reached."""

    def _explore(self, start: int) -> None:
        states, next_steps = self._states, _next_steps(self._walls.grid.width)
        states[start] |= _ROOT
        front = [start]
        while front:
            reached = []
            for cell in front:
                for offset, way_back in next_steps[states[cell]]:
                    near = cell + offset
                    if (state := states[near]) <= SOLID:
                        states[near] = state + way_back
                        reached.append(near)
            front = reached

    def path_to(self, cell: int) -> str | None:
        """The steps from the start to `cell`, as `NESW`; None if it cannot be reached."""
        if self.cut_off[cell] or self._walls.solid[cell]:
            return None
        states, step_back, steps = self._states, self._offsets, []
        while side := _WAY_BACK[states[cell]]:
            steps.append(_STEP_FROM[side])
            cell += step_back[side]
        return "".join(reversed(steps))

    def join(self, cell: int, near: int) -> bool:
        """If `near` is reached and `cell` is not, reach its whole part and return True."""
        states = self._states
        joins = states[cell] <= SOLID < states[near] and not self._walls.solid[near]
        if joins:
            self._explore(cell)
        return joins

    def spare_passages(self) -> bytes:
        """The open sides that no shortest way uses. Each makes one independent loop."""
        cell = self.cut_off.find(1)
        while cell >= 0:  # a part that is cut off can have loops too
            if self._states[cell] <= SOLID:
                self._explore(cell)
            cell = self.cut_off.find(1, cell + 1)
        return self._walls.passages_besides(bytes(self._states.translate(_WAY_BACK)))

    def short_loop(self, spare: bytes) -> list[int]:
        """The cells, in order, of the shortest among the loops of the first few spare passages."""
        passages = islice(walls_in(spare), _LOOPS_COMPARED)
        return min(
            (self._loop(cell, cell + self._offsets[side]) for cell, side in passages), key=len
        )

    def _loop(self, first: int, second: int) -> list[int]:
        """Go back from both sides of a spare passage, in turn, until the ways meet."""
        ways, seen = ([first], [second]), {first, second}
        while True:
            for way, other in (ways, ways[::-1]):
                if side := _WAY_BACK[self._states[way[-1]]]:
                    cell = way[-1] + self._offsets[side]
                    if cell in seen:
                        return way + other[other.index(cell) :: -1]
                    way.append(cell)
                    seen.add(cell)
