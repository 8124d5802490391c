"""Check cub3D's first frame from each of the four starts: facing, textures, floor and ceiling."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations

from mapkit.core.words import listed
from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.plan import Check, once
from mapkit.tester.running.run import Run
from mapkit.tester.suites.cub3d.scenes import Scenes
from mapkit.tester.suites.cub3d.sight import (
    PALETTES,
    UNCLEAR,
    Palette,
    Sight,
    Wall,
    first_sight,
    painted_case,
    written,
)
from mapkit.tester.window_games.player import Player

_WALL_AHEAD = {"N": "NO", "W": "WE", "S": "SO", "E": "EA"}
"""The wall that each start faces, from the nearest in `_ROOM` to the farthest."""
_OPPOSITE = {"N": "S", "S": "N", "W": "E", "E": "W"}
_HALL = "1000000000001"
_ROOM = ("1" * 13, *[_HALL] * 2, "1000{}00000001", *[_HALL] * 5, "1" * 13)
_SURFACES = {"F": "floor", "C": "ceiling"}

Sights = Mapping[str, Sight]
"""The first frames that could be made out, by the start's letter."""
Judge = Callable[[Sights, Palette], tuple[Result, str]]


class PictureChecks:
    def __init__(self, player: Player, scenes: Scenes) -> None:
        self._player, self._scenes = player, scenes
        self._looks = [once(partial(self._look_around, palette)) for palette in PALETTES]

    def checks(self) -> Iterator[Check]:
        judges: dict[str, tuple[Judge, str]] = {
            "facing": (_facing, "the first frame faces as the start says, for N, S, E and W"),
            "textures": (_textures, "each side shows its own texture"),
            "floor": (partial(_surface, "F"), "the floor has the colour F"),
            "ceiling": (partial(_surface, "C"), "the ceiling has the colour C"),
        }
        for name, (judge, expected) in judges.items():
            case = replace(self._case(PALETTES[0], name, "N"), expected=expected)
            yield Check(case, partial(self._confirmed, judge))

    def _case(self, palette: Palette, name: str, start: str) -> Case:
        return painted_case(self._scenes, palette, name, (row.format(start) for row in _ROOM))

    def _look_around(self, palette: Palette) -> Sights | Verdict:
        """Run the program once for each start. Returns the verdict instead if it crashes."""
        sights = {}

        def look(start: str, run: Run) -> tuple[Result, str]:
            if sight := first_sight(run, palette, self._player.timeout):
                sights[start] = sight
            return "pass", ""

        for start in _WALL_AHEAD:
            verdict = self._player.play(partial(look, start), self._case(palette, "facing", start))
            if verdict.failed:
                return verdict
        return sights

    def _confirmed(self, judge: Judge, case: Case) -> Verdict:
        """Fail only if both palettes show the same walls, and the same fault."""
        failures = []
        for palette, look in zip(PALETTES, self._looks, strict=True):
            sights = look()
            if isinstance(sights, Verdict):
                crashed = sights.case.name == case.name
                return sights if crashed else Verdict(case, "not-checked", "play/facing failed")
            verdict = Verdict(case, *judge(sights, palette))
            if not verdict.failed:
                return verdict
            failures.append((verdict, {s: wall.element for s, wall in _walls(sights).items()}))
        (verdict, first), (_, second) = failures
        return verdict if first == second else Verdict(case, "not-checked", UNCLEAR)


def _walls(sights: Sights) -> dict[str, Wall]:
    return {start: sight.wall for start, sight in sights.items() if sight.wall}


def _facing(sights: Sights, palette: Palette) -> tuple[Result, str]:
    """Tell the facing from which wall looks taller, so that a wrong texture does not mislead."""
    if not all(sight.is_square_on() for sight in sights.values()):
        return "not-checked", UNCLEAR
    walls = _walls(sights)
    for (near, tall), (far, short) in combinations(walls.items(), 2):
        if tall == short:
            return "wrong-play", f"the starts {near} and {far} show the same view"
        if short.height > 1.1 * tall.height:
            return "wrong-play", (
                f"the start {near} or {far} faces the wrong way: the wall ahead of {far} looks "
                "nearer, though the map has it farther"
            )
    in_order = all(a.height > 1.05 * b.height for a, b in combinations(walls.values(), 2))
    if in_order and len(walls) == len(_WALL_AHEAD):
        return "pass", "each start faces its own wall"
    return "not-checked", UNCLEAR


def _textures(sights: Sights, palette: Palette) -> tuple[Result, str]:
    if _facing(sights, palette)[0] == "wrong-play":
        return "not-checked", "play/facing failed"
    seen = {start: wall.element for start, wall in _walls(sights).items()}
    if not (seen and all(sight.is_square_on() for sight in sights.values())):
        return "not-checked", UNCLEAR
    if all(element == _WALL_AHEAD[_OPPOSITE[start]] for start, element in seen.items()):
        return "disputed", "NO is on the walls that face north, not those in the north, and so on"
    if wrong := [(start, wall) for start, wall in seen.items() if wall != _WALL_AHEAD[start]]:
        return "wrong-play", listed([f"facing {start} shows {wall}" for start, wall in wrong])
    if len(seen) < len(_WALL_AHEAD):
        return "not-checked", UNCLEAR
    return "pass", "each side has its own texture"


def _surface(element: str, sights: Sights, palette: Palette) -> tuple[Result, str]:
    """Judge the floor or the ceiling. One with a texture, as a bonus may have, is not judged."""
    name = _SURFACES[element]
    if any(sight.shows(element, element) for sight in sights.values()):
        return "pass", f"the {name} has its colour"
    colours = [sight.plain_colour(element) for sight in sights.values()]
    if not (colours and all(colours) and (colour := colours[-1])):
        return "not-checked", f"the {name} has no plain colour" if colours else UNCLEAR
    asked = written(palette[element])
    return "wrong-play", f"the {name} is drawn as {written(colour)}, where {element} is {asked}"
