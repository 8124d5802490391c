"""What each key and role makes an error or a warning, and how it is repaired."""

import random

import pytest

import mapkit
from mapkit.check.fixer import fix
from mapkit.core.parts import editing_of
from tests.declared.tables import PIECES, findings, stored, toml
from tests.support import level_of, text_of

BORDER, REACH = 'enclosed = "border"', 'enclosed = "reach"'
APART = 'distance = [{ between = ["hero", "stairs"], more-than = 3 }]'
NOTES = 'comment = "--"\nheader-lines = 1'
WIDE = '"█" = { is = "solid" }\n"é" = { is = "floor" }'
TWO = 'x = { is = "collect", count = "2..3" }'


@pytest.mark.parametrize(
    ("text", "rows", "found"),
    [
        (toml(), "/@.>//", []),
        (toml(), "@$./..>/..", [("not-rectangular", 3, 3)]),
        (toml(), "@$.//..>", [("blank-line", 2, 1)]),
        (toml(), " @$./..>", [("whitespace", 1, 1)]),
        (toml("k>"), "@K>", [("unknown-tile", 1, 2)]),
        (toml(), "$..", [("missing-piece", None, None)] * 2),
        (toml("$"), "@$@", [("extra-piece", 1, 3)]),
        (toml("Bo+"), "@B+./....", [("extra-piece", 1, 3)]),
        (toml(), "@>>", []),
        (toml(tiles=TWO), "@x>", [("missing-piece", None, None)]),
        (toml(tiles=TWO), "@xxxx>", [("extra-piece", 1, 5)]),
        (toml(keys='size = "3x2"'), "@$>", [("wrong-size", None, None)]),
        (toml(keys=BORDER), ".###/#@>#/####", [("open-border", 1, 1)]),
        (toml(keys=BORDER, tiles='T = { is = "solid" }'), "T###/#@>T/####", []),
        (toml(keys=REACH), ".###/#@>#/####", []),
        (toml(keys=REACH), "......./.#####./.#@>.../.#####./.......", [("open-map", 3, 6)]),
        (toml("kD>", REACH), "#####/#@>.D/#####", []),
        (toml("kD>", REACH), "#####/#@>kD/#####", [("open-map", 2, 5)]),
        (toml(keys='short-rows = "floor"'), "@#$/./##>", []),
        (toml(keys='short-rows = "floor"'), "@#$//##>", []),
        (toml(keys='short-rows = "solid"'), "@#$/./##>", [("unreachable", 1, 3)]),
        (toml(keys='other = "floor"'), "@é x>", []),
        (toml(keys='other = "solid"'), "@ >", [("unreachable", 1, 3)]),
        (toml(keys=NOTES), "3 2/@.?/-- so/..>", [("unknown-tile", 2, 3)]),
        (toml(tiles=WIDE), "@é█ü>", [("unknown-tile", 1, 4), ("unreachable", 1, 5)]),
        (toml(), "@>#>", []),
        (toml(), "@#>>", [("unreachable", 1, 3)]),
        (toml(keys='win = "reach-exit"'), "@>#$", []),
        (toml(keys='win = "collect-all"'), "@$#>", []),
        (toml("^>"), "@^>", [("unreachable", 1, 3)]),
        (toml("kDrR>"), "rD@kR>", []),
        (toml("kDrR>"), "kD@.R>", [("unreachable", 1, 6)]),
        (toml(keys=APART), "@./../.>", [("spawn-distance", 1, 1)]),
        (toml(keys=APART), "@../.../..>", []),
        (toml("Bo*"), "@Bo*o", [("goal-count", 1, 3)]),
        (toml("Bo"), "B@.o/....", [("dead-box", 1, 1)]),
        (toml("Bo"), "B@Bo/....", []),
        (toml("Bo*"), "@Bo#*", []),
        (toml("Bo*"), ".#.#./*.@.*/.#.#.", [("unwinnable", 2, 3)]),
        (toml("Bo*"), "@..../..*../.....", []),
        (toml("Bo*"), "@.*B", [("nothing-to-do", 1, 1)]),
        (toml("Bo*"), ".@.", [("nothing-to-do", 1, 2)]),
        (toml("$"), "@..", [("nothing-to-do", 1, 1)]),
        (toml("$"), "@.?", [("unknown-tile", 1, 3)]),
        (toml(tiles='x = { is = ["player", "exit"] }'), ".x", [("nothing-to-do", 1, 2)]),
        (toml(tiles='x = { is = ["player", "exit"] }'), "$x", []),
        (toml(""), "@..", []),
        (toml("Bo"), "@BB.oo", [("unwinnable", 1, 1)]),
        (toml("b>"), "@.b.>", [("unwinnable", 1, 1)]),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)  # fmt: skip
def test_findings(text, rows, found):
    assert findings(text, rows) == found


def test_a_locked_door_is_named_as_the_cause():
    (finding,) = mapkit.validate(stored(toml("kD>"), "@Dk>")).findings
    assert finding.hint == "the gate at 1:2 stays locked: put its key within reach"


@pytest.mark.parametrize(
    ("rows", "repaired"),
    [
        (" #####/ #@$. / #####/", " #####/ #@$.#/ #####/"),
        ("#####/#@$./#####/", "#####/#@$.#/#####/"),
        ("#######/#@$-.-#/#-#-#.#/#######/", "#######/#@$-.-#/#-#-#-#/#######/"),
    ],
)
def test_a_repair_changes_only_what_it_must(rows, repaired):
    mapkit.fix(mapkit.loads(text_of(rows), game="sokoban"), repair=True).map.save("a.xsb")
    with open("a.xsb") as saved:
        assert saved.read() == text_of(repaired)


@pytest.mark.parametrize("keys", [BORDER + "\n" + APART, REACH + '\nshort-rows = "floor"'])
def test_any_room_is_repaired_unless_a_kind_of_piece_would_go(keys):
    chance, symbols = random.Random(4), "#.@" + "".join(PIECES) + "?"
    weights = [40, 90, 2, *[1] * len(PIECES), 1]
    for _ in range(60):
        rows = (
            "".join(chance.choices(symbols, weights, k=chance.choice([9, 9, 8]))) for _ in range(7)
        )
        path = stored(toml(PIECES, keys), "/".join(rows))
        room = mapkit.load(path)
        result = fix(room._file.level, repair=True)
        if result.refusal.startswith("a repair would remove every"):
            assert result.level.grid == room._file.level.grid
        else:
            assert not any(fault.is_error for fault in result.faults), room.rows


def test_the_editor_is_given_the_dead_squares():
    level = level_of("######/#@   #/# $ .#/#    #/######", "sokoban")
    (shading,) = editing_of(level.game).shadings(level)
    assert {level.position(cell) for cell in shading.cells} == {
        *((row, column) for row in (2, 4) for column in (2, 3, 4, 5)),
        (3, 2),
    }
