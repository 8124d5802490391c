"""Valid scenes, which a program must accept, and disputed ones, which it may reject."""

from collections.abc import Iterator
from dataclasses import replace

from mapkit.core.parts import format_of
from mapkit.games.cub3d import GAME
from mapkit.games.cub3d.header import WALLS
from mapkit.games.cub3d.tiles import COMPASS, FACINGS, object_letters
from mapkit.tasks.generate import Recipe
from mapkit.tester.cases import Case, File
from mapkit.tester.suites.cub3d.scenes import IMAGE_KINDS, ROOM, Scenes, texture
from mapkit.tester.window_games.planner import LARGE

_MAPS = {
    "smallest": "111/1N1/111",
    "corridor": "111/1S1/101/101/101/111",
    "ragged-right": "111111111/100000001/10N011111/10001/11111",
    "ragged-left": "    11111/111110001/1000000W1/111111111",
    "indented": "   11111/   1N001/   10001/   11111",
    "hole-in-the-middle": "1111111/1N00001/1011101/101 101/1011101/1000001/1111111",
    "gap-in-the-top-row": "111 111/1011101/100N001/1111111",
    "two-islands": "1111  1111/1N01  1001/1111  1111",
    "sealed-room": "1111111/1N01001/1001001/1111111",
    "spaces-after-the-rows": "11111  /1N001 /10001   /11111 ",
}
_COLOURS = {
    "black-and-white": ("0,0,0", "255,255,255"),
    "spaces-after-commas": ("96, 88, 80", "140, 180, 220"),
    "spaces-around-commas": ("96 , 88 , 80", "140 , 180 , 220"),
    "leading-zeros": ("096,088,008", "140,180,020"),
}
_DIAGONAL_GAPS = {
    "top-left": " 1111/10001/10N01/11111",
    "bottom-right": "11111/10N01/10001/1111",
    "inner-corner": "1111111/1N00001/1001101/101 101/1011101/1000001/1111111",
}
_LARGE_SIDE = 200


def valid_cases(scenes: Scenes, seed: int) -> Iterator[Case]:
    for name, rows in _MAPS.items():
        yield scenes.with_map(f"valid/{name}", rows.split("/"))
    for letter, way in zip(FACINGS[1:], COMPASS[1:], strict=True):
        yield scenes.with_map(f"valid/facing-{way}", (row.replace("N", letter) for row in ROOM))
    for style in ("rooms", "cave"):
        level = Recipe(GAME, GAME.configure(), (25, 15), style).generate(seed)
        yield scenes.with_map(f"valid/{style}", format_of(GAME).rows(level, level.grid))
    wall, hall = "1" * _LARGE_SIDE, "1" + "0" * (_LARGE_SIDE - 2) + "1"
    yield scenes.with_map(LARGE, [wall, "1S" + hall[2:], *[hall] * (_LARGE_SIDE - 3), wall])
    for letter in scenes.options.text("doors") + object_letters(scenes.options):
        rooms = ["11111", "10001", f"11{letter}11", "10N01", "11111"]
        yield scenes.with_map(f"valid/tile-{letter.replace('/', 'slash')}", rooms)
    yield from _valid_headers(scenes)


def _valid_headers(scenes: Scenes) -> Iterator[Case]:
    lines = list(scenes.elements().values())
    for name, header in {
        "elements-reversed": [*lines[::-1], ""],
        "elements-mixed": [*lines[1::2], *lines[::2], ""],
        "no-blank-line": lines,
        "many-blank-lines": ["", *(spaced for line in lines for spaced in (line, "", ""))],
        "spaces-after-identifiers": [*(line.replace(" ", "    ", 1) for line in lines), ""],
        "spaces-after-elements": [*(f"{line}  " for line in lines), ""],
    }.items():
        yield scenes.case(f"valid/{name}", [*header, *ROOM])
    for name, (floor, ceiling) in _COLOURS.items():
        yield scenes.with_elements(f"valid/{name}", {"F": f"F {floor}", "C": f"C {ceiling}"})
    same = {wall: f"{wall} {scenes.path('north')}" for wall in WALLS}
    yield scenes.with_elements("valid/one-texture-for-all", same)
    yield scenes.case("valid/dots-in-the-name", [*scenes.header(), *ROOM], "level.1.cub")


def disputed_cases(scenes: Scenes) -> Iterator[Case]:
    for name, dialect in scenes.dialect.variations().items():
        yield _disputed(name, f"the file has {dialect}", replace(scenes, dialect=dialect))
    for kind in IMAGE_KINDS:
        if kind != scenes.kind:
            why = f"the textures are {kind.upper()} files"
            yield _disputed("other-image-format", why, replace(scenes, kind=kind))
    for name, rows in _DIAGONAL_GAPS.items():
        yield scenes.with_map(f"disputed/diagonal-gap-{name}", rows.split("/"))
    elements = scenes.elements()
    # The validator accepts these two, but evaluators differ. Scripts rely on their names.
    indented = [*(f"  {line}" for line in elements.values()), "", *ROOM]
    case = scenes.case("valid/spaces-before-elements", indented)
    yield replace(case, expect="either", why="the elements are indented")
    case = scenes.with_map("valid/blank-lines-at-the-end", [*ROOM, "", ""])
    yield replace(case, expect="either", why="blank lines follow the map")
    for name, changed in {
        "tab-after-identifier": {"NO": elements["NO"].replace(" ", "\t")},
        "tab-in-a-colour": {"C": "C\t140,180,220"},
        "plus-sign": {"F": "F +96,88,80"},
        "line-of-spaces": {"F": f"   \n{elements['F']}"},
    }.items():
        yield scenes.with_elements(f"disputed/{name}", changed)
    spaced = texture("old wall", scenes.kind, "north")
    changed = {"NO": f"NO {scenes.path('old wall')}"}
    yield scenes.with_elements("disputed/space-in-a-path", changed, spaced)
    bare = {"NO": "NO " + scenes.path("bare").removesuffix(f".{scenes.kind}")}
    yield scenes.with_elements("disputed/texture-extension", bare, File("bare", spaced.data))
    yield scenes.case("disputed/named-just-cub", [*scenes.header(), *ROOM], ".cub")
    marked = scenes.header()
    yield scenes.case("disputed/byte-order-mark", [f"\ufeff{marked[0]}", *marked[1:], *ROOM])


def _disputed(name: str, why: str, scenes: Scenes) -> Case:
    return replace(scenes.with_map(f"disputed/{name}", ROOM), expect="either", why=why)
