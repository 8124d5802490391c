"""Faults planted in the correct programs: checks that fail on some shapes, and misused memory."""

import subprocess
from pathlib import Path

import pytest

from tests.support import need
from tests.testing.support import PROGRAMS


@pytest.fixture
def plant():
    """Build a correct program of `programs/` with some of its source replaced."""
    need("cc", "Xvfb")

    def plant(name, *changes):
        source = (PROGRAMS / f"{name}.c").read_text()
        for old, new in changes:
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        Path("game/sprites").mkdir(parents=True)
        for sprite in ("wall", "player"):
            Path(f"game/sprites/{sprite}.xpm").write_text("/* XPM */")
        Path(f"game/{name}.c").write_text(source)
        compiler = ["cc", "-g", "-w", "-DQUIRK=CORRECT", f"-I{PROGRAMS}", f"game/{name}.c"]
        subprocess.run([*compiler, "-o", f"game/{name}", "-lX11", "-lm"], check=True)
        return f"game/{name}"

    return plant


BORDER = "!row || !column || row == height - 1 || column == width - 1"
FLOOD = "if (map[row][column] == '1' || seen"
BOUNDED = FLOOD, "if (row < 0 || column < 0 || row >= height || column >= width || " + FLOOD[4:]
ENDS = "!row || row == height - 1"
SIDES = "(!column || column == width - 1)"
LEFT = "is_outside(row, column - 1, row)"

SHAPES = {
    "left-wall-or-thick-right-wall": (
        "so_long",
        "open-border",
        (BORDER, f"{ENDS} || column == width - 1 || (!column && map[row][width - 2] != '1')"),
        BOUNDED,
    ),
    "sides-skip-the-last-inner-row": (
        "so_long",
        "open-border",
        (BORDER, f"{ENDS} || ({SIDES} && row < height - 2)"),
        BOUNDED,
    ),
    "sides-only-as-far-as-the-width": (
        "so_long",
        "open-border",
        (BORDER, f"{ENDS} || ({SIDES} && row < width)"),
        BOUNDED,
    ),
    "ends-skip-the-second-column": (
        "so_long",
        "open-border",
        (BORDER, f"{SIDES} || (({ENDS}) && column > 1)"),
        BOUNDED,
    ),
    "rectangle-by-its-area": (
        "so_long",
        "not-rectangular",
        (" || (height && length != width))", ")"),
        (
            "memcpy(map[height], row, width = length);",
            "memset(map[height], '1', MAX), memcpy(map[height], row, length);"
            "width = height ? width : length, coins += length;",
        ),
        ("if (!count('P') ||", "if (coins != width * height || !count('P') ||"),
    ),
    "one-start-counted-in-each-row": (
        "so_long",
        "extra-piece",
        ("found++;", "found += tile != 'P' || !memchr(map[row], tile, column);"),
    ),
    "flood-with-swapped-bounds": ("so_long", "valid", (FLOOD, "if (row >= width || " + FLOOD[4:])),
    "last-column-counts-as-reached": (
        "so_long",
        "unreachable",
        (
            "    if (QUIRK != NO_PATH_CHECK && reached(y, x) != coins + count('E'))",
            "reached(y, x);"
            "for (int row = 0; row < height; row++) for (int at = 0; at < width - 2; at++)"
            '    if (strchr("CE", map[row][at]) && !seen[row][at])',
        ),
    ),
    "columns-only-as-far-as-the-first-row": (
        "cub3D",
        "open-map",
        ("if (is_outside(row - 1,", "if (column <= strlen(rows[0]) + 2) if (is_outside(row - 1,"),
    ),
    "start-not-checked-on-its-left": (
        "cub3D",
        "open-map",
        (LEFT, f"({LEFT} && (!column || rows[row][column] == '0'))"),
    ),
    "green-not-checked": ("cub3D", "bad-colour", ("> 255 ||", "> (part == 1 ? 999 : 255) ||")),
    "black-taken-for-unset": (
        "cub3D",
        "duplicate-element",
        ("if (values[index] ||", 'if ((values[index] && strcmp(values[index], "0,0,0")) ||'),
    ),
}


@pytest.mark.parametrize("fault", SHAPES)
def test_a_check_that_fails_on_some_shapes_is_found_and_shrunk(plant, cli, fault):
    name, rule, *changes = SHAPES[fault]
    program = plant(name, *changes)
    outcome = cli("test", program, f"--only={rule}/random", "--keep=kept", "--format=json")
    wrong = "rejected-valid" if rule == "valid" else "accepted-invalid"
    assert [case["result"] for case in outcome.json["cases"]] == ["pass", wrong]
    (kept,) = Path("kept", rule).glob("random.*")
    rows = kept.read_text().rpartition("\n\n")[2]
    assert len(rows.replace("\n", "").replace(" ", "")) <= 36, rows


MEMORY = {
    "use-after-free": ("use-after-free", "char *p = malloc(4); free(p); x = *p;"),
    "read-past-the-end": ("invalid-read", "char *p = calloc(4, 1); x = p[4]; free(p);"),
    "no-room-for-the-nul": ("invalid-write", "char *p = malloc(4); p[4] = 0; free(p);"),
    "branch-on-garbage": ("uninitialised-value", "int *p = malloc(4); if (*p) x++; free(p);"),
    "writes-garbage": ("uninitialised-value", "char *p = malloc(4); write(1, p, 4); free(p);"),
    "opens-null": ("bad-system-call-argument", "access(argv[1], F_OK);"),
    "keeps-a-pointer-into-a-line": ("leak", "static char *p; p = malloc(9); p += 3;"),
}


def doing(statements):
    return "    disturb_surroundings();", f"{{ {statements} }} disturb_surroundings();"


@pytest.mark.parametrize("fault", MEMORY)
def test_what_valgrind_reports_is_found_and_named(plant, cli, fault):
    need("valgrind")
    label, statements = MEMORY[fault]
    program = plant("so_long", doing(statements))
    line = Path("game/so_long.c").read_text().partition(statements)[0].count("\n") + 1
    outcome = cli("test", program, "--leaks", "--only=leaks/arguments/none")
    assert outcome.status == 1
    assert f". {label}  so_long.c:{line} in main: " in outcome.out


def test_memory_that_is_still_reachable_fails_only_if_strict(plant, others):
    need("valgrind")
    program = plant("so_long", doing("static char *p; p = malloc(9);"))
    flags, case = ("--leaks", "--only=arguments/none"), {"leaks/arguments/none"}
    assert others(program, *flags) == {"disputed": case}
    assert others(program, *flags, "--strict") == {"leak": case}
