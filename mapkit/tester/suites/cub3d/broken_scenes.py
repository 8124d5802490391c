"""Broken scenes: each has one fault, and each rule is broken in several places."""

from collections.abc import Iterator
from dataclasses import replace

from mapkit.games.cub3d import header
from mapkit.games.cub3d.tiles import is_old
from mapkit.tester.cases import Case, File
from mapkit.tester.suites.cub3d.scenes import ROOM, Scenes, texture
from mapkit.tester.window_games.planner import wrong_names
from mapkit.tester.window_games.search import put

_COLOURS = {
    "no-value": "",
    "two-numbers": "96,88",
    "four-numbers": "96,88,80,0",
    "no-commas": "96 88 80",
    "two-commas": "96,,88,80",
    "empty-number": "96,,80",
    "comma-first": ",96,88,80",
    "comma-last": "96,88,80,",
    "256-first": "256,88,80",
    "256-last": "96,88,256",
    "negative": "96,-1,80",
    "letter-after-digits": "22a,88,80",
    "letters": "96,x,80",
    "space-in-a-number": "96,8 8,80",
    "fraction": "96,88.5,80",
    "word-after": "96,88,80 red",
    "wraps-32-bits": "4294967297,88,80",
    "wraps-64-bits": "96,88,18446744073709551617",
}
_RESOLUTIONS = {"one-number": "640", "three-numbers": "640 480 2", "zero": "0 480", "word": "x 480"}
_OPEN_MAPS = {
    "short-row-above": "11111/100000001/1000N0001/111111111",
    "short-row-below": "111111111/1000N0001/100000001/11111",
    "long-middle-row": "11111/10001/10N000001/10001/11111",
    "short-middle-row": "1111111/10N0001/100/1000001/1111111",
    "indented-row-above": "   111111/100000001/1000N0001/111111111",
    "indented-row-below": "111111111/1000N0001/100000001/   111111",
    "floor-after-indentation": "1111111/1100N01/  00001/1100001/1111111",
    "space-in-a-room": "1111111/1N00001/100 001/1000001/1111111",
    "space-beside-the-start": "1111111/1001101/10N 101/1001101/1111111",
    "sealed-room": "111111111/1N0100001/100100000/111111111",
    "island": "1111  1111/1N01  1001/1111  1101",
    "start-alone": "N",
    "one-row": "10N01",
}
_LAST_ROW, _LAST_COLUMN = len(ROOM) - 1, len(ROOM[0]) - 1
_SIDES = {"top": (0, 4), "bottom": (_LAST_ROW, 4), "left": (3, 0), "right": (3, _LAST_COLUMN)}
_FLOOR = {"first": (1, 1), "middle": (3, 2), "last": (_LAST_ROW - 1, _LAST_COLUMN - 1)}
_NO_START = tuple(row.replace("N", "0") for row in ROOM)


def broken_cases(scenes: Scenes) -> Iterator[Case]:
    whole = [*scenes.header(), *ROOM]
    cases = [
        *(scenes.case(f"extension/{name}", whole, name) for name in wrong_names("scene", ".cub")),
        *_elements(scenes),
        *_values(scenes),
        *_order(scenes),
        *_maps(scenes),
    ]
    # An option such as `doors` makes some of these scenes valid.
    yield from (case for case in cases if case.expect == "reject")
    yield from _textures(scenes)


def _elements(scenes: Scenes) -> Iterator[Case]:
    for name, blanks in {"nothing": [], "newlines": [""] * 3, "spaces": ["    "]}.items():
        yield scenes.case(f"empty-file/{name}", blanks)
    lines = scenes.elements()
    first = next(iter(lines))
    for name, changed in {
        "first-line": {first: f"XX 1\n{lines[first]}"},
        "between-elements": {"WE": f"hello\n{lines['WE']}"},
        "before-the-map": {"C": f"{lines['C']}\nZ 96,88,80"},
        "comment": {"F": f"# colours\n{lines['F']}"},
        "lower-case": {"SO": "so" + lines["SO"][2:]},
        "letter-added": {"NO": "NOO" + lines["NO"][2:]},
        "letter-added-to-a-colour": {"F": "FF" + lines["F"][1:]},
        "no-space": {"EA": lines["EA"].replace(" ", "")},
    }.items():
        yield scenes.with_elements(f"unknown-element/{name}", changed)
    for name in header.required(scenes.options):
        yield scenes.with_elements(f"missing-element/{name}", {name: None})
        twice = f"{lines[name]}\n{lines[name]}"
        yield scenes.with_elements(f"duplicate-element/{name}", {name: twice})
    yield scenes.case("missing-element/all", ROOM)
    again = {"C": f"{lines['C']}\nNO {scenes.path('south')}"}
    yield scenes.with_elements("duplicate-element/after-all-six", again)


def _values(scenes: Scenes) -> Iterator[Case]:
    for wall in ("NO", "EA"):
        path = scenes.path("north")
        for name, value in {
            "no-path": "",
            "folder": path.rpartition("/")[0] + "/",
            "two-paths": f"{path} {path}",
            "word-after": f"{path} brick",
        }.items():
            yield scenes.with_elements(f"bad-path/{wall}-{name}", {wall: f"{wall} {value}".strip()})
    for name, value in _COLOURS.items():
        for colour in header.COLOURS:
            changed = {colour: f"{colour} {value}".strip()}
            yield scenes.with_elements(f"bad-colour/{colour}-{name}", changed)
    for name, value in _RESOLUTIONS.items() if is_old(scenes.options) else ():
        yield scenes.with_elements(f"bad-resolution/{name}", {"R": f"R {value}"})


def _order(scenes: Scenes) -> Iterator[Case]:
    whole, lines = scenes.header(), scenes.elements()
    yield scenes.case("no-map/nothing-after-the-elements", lines.values())
    yield scenes.case("no-map/blank-lines", [*whole, "", ""])
    no_ceiling, no_north = scenes.header({"C": None}), scenes.header({"NO": None})
    for name, scene in {
        "map-first": [*ROOM, "", *lines.values()],
        "map-between-elements": [*whole[:3], "", *ROOM, "", *whole[3:-1]],
        "colour-after": [*no_ceiling, *ROOM, "", lines["C"]],
        "texture-right-after": [*no_north, *ROOM, lines["NO"]],
        "colour-in-the-map": [*no_ceiling, ROOM[0], lines["C"], *ROOM[1:]],
        "words-after": [*whole, *ROOM, "", "the end"],
    }.items():
        yield scenes.case(f"map-not-last/{name}", scene)


def _maps(scenes: Scenes) -> Iterator[Case]:
    for name, row in {"after-first-row": 1, "middle": 3, "before-last-row": _LAST_ROW}.items():
        yield scenes.with_map(f"blank-line/{name}", [*ROOM[:row], "", *ROOM[row:]])
    yield scenes.with_map("blank-line/between-two-maps", [*ROOM, "", "1111", "1001", "1111"])
    yield scenes.with_map("blank-line/of-spaces", [*ROOM[:3], "   ", *ROOM[3:]])
    yield scenes.with_map("whitespace/tab-before-each-row", (f"\t{row}" for row in ROOM))
    yield scenes.with_map("whitespace/tab-after-a-row", [ROOM[0], f"{ROOM[1]}\t", *ROOM[2:]])
    yield scenes.with_map("whitespace/tab-in-a-row", _put("\t", _FLOOR["middle"]))
    for name, symbol in {"digit": "7", "letter": "Z", "sign": "#", "lower-case": "n"}.items():
        yield scenes.with_map(f"unknown-tile/{name}", _put(symbol, _FLOOR["middle"]))
    for name, cell in {**_FLOOR, **_SIDES}.items():
        if name != "middle":
            yield scenes.with_map(f"unknown-tile/{name}", _put("8", cell))
    yield scenes.with_map("missing-piece/start", _NO_START)
    yield scenes.with_map("missing-piece/only-walls", ["111"] * 3)
    for (name, cell), letter in zip(_FLOOR.items(), "SNW", strict=True):
        yield scenes.with_map(f"extra-piece/{name}", _put(letter, cell))
    yield scenes.with_map("extra-piece/in-a-sealed-room", ["1111111", "1N010E1", "1111111"])
    for name, cell in _SIDES.items():
        yield scenes.with_map(f"open-map/{name}", _put("0", cell))
        yield scenes.with_map(f"open-map/space-in-the-{name}-wall", _put(" ", cell))
        yield scenes.with_map(f"open-map/start-in-the-{name}-wall", _put("N", cell, _NO_START))
    yield scenes.with_map("open-map/top-left-corner", _put("0", (0, 0)))
    yield scenes.with_map("open-map/bottom-right-corner", _put("0", (_LAST_ROW, _LAST_COLUMN)))
    for name, rows in _OPEN_MAPS.items():
        yield scenes.with_map(f"open-map/{name}", rows.split("/"))


def _put(symbol: str, cell: tuple[int, int], rows: tuple[str, ...] = ROOM) -> list[str]:
    return put(list(rows), cell, symbol)


def _textures(scenes: Scenes) -> Iterator[Case]:
    kind = scenes.kind
    spoilt = {
        "missing-texture/{}-absent": ("absent", "does not exist", []),
        "missing-texture/{}-folder": ("folder", "is a folder", [File(f"folder.{kind}", None)]),
        "bad-texture/{}-empty": ("empty", "is empty", [File(f"empty.{kind}", b"")]),
        "bad-texture/{}-no-image": ("text", "is no image", [File(f"text.{kind}", b"a wall\n")]),
        "bad-texture/{}-unreadable": (
            "locked",
            "may not be read",
            [texture("locked", kind, "north")._replace(readable=False)],
        ),
    }
    for name, (stem, flaw, files) in spoilt.items():
        for element in header.textures(scenes.options):
            changed = {element: f"{element} {scenes.path(stem)}"}
            case = scenes.with_elements(name.format(element), changed, *files)
            marks = [(list(scenes.elements()).index(element) + 1, len(element) + 2)]
            yield replace(
                case, expect="reject", why=f"the texture {stem}.{kind} {flaw}", marks=marks
            )
