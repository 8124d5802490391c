"""Searching folders: patterns, broken settings, and folders nested deep."""

import os
import random
import subprocess

import pytest

from mapkit.config.patterns import Patterns
from mapkit.tasks.find import find_maps
from tests.support import need, not_on_windows

GOOD = "11111/1PCE1/11111/"
BROKEN_TABLE = b'[games.g]\nextension = ".room"\n[games.g.tiles]\n"." = { is = "flor" }\n'
FOLDERS = ["", "maps/", "maps/a/", "maps/a/maps/", "b/", "b/maps/", "b/x.ber/"]
FILES = [folder + name for folder in FOLDERS for name in ("a.ber", "b.ber", "c d.ber")]
PARTS = [
    "maps",
    "a",
    "b",
    "*",
    "**",
    "*.ber",
    "a.ber",
    "[ab].ber",
    "?",
    "[!a]*",
    "maps[!x]a",
    "c d*",
]


def random_patterns(chance):
    return [
        chance.choice(["", "", "!"])
        + chance.choice(["", "", "/"])
        + "/".join(chance.choices(PARTS, k=chance.choice([1, 1, 2, 2, 3])))
        + chance.choice(["", "", "", "/", " "])
        for _ in range(chance.randint(1, 4))
    ]


def test_patterns_agree_with_git(write):
    need("git")
    chance = random.Random(1)
    sets = [["maps/**", "!maps/a.ber"], ["maps/", "!maps/a.ber"], ["*", "!*/", "!a.ber"]]
    sets += [random_patterns(chance) for _ in range(300)]
    paths = [write(f"{n}/{name}", b"").as_posix() for n in range(len(sets)) for name in FILES]
    for number, patterns in enumerate(sets):
        write(f"{number}/.gitignore", "\n".join(patterns).encode())
        write(f"{number}/mapkit.toml", f"exclude = {patterns!r}".encode())
    subprocess.run(["git", "init", "-q"], check=True)
    git = ["git", "-c", "core.excludesFile=", "check-ignore", "--stdin"]
    done = subprocess.run(git, input="\n".join(paths), capture_output=True, text=True, check=True)
    ignored, found = set(done.stdout.splitlines()), set(find_maps(["."]).paths)
    for number, patterns in enumerate(sets):
        by_git = {name for name in FILES if f"{number}/{name}" in ignored}
        assert {name for name in FILES if f"./{number}/{name}" not in found} == by_git, patterns
        matched = set(filter(Patterns(patterns, exceptions=True).match, FILES))
        has_exception = any(pattern.startswith("!") for pattern in patterns[1:])
        assert matched <= by_git if has_exception else matched == by_git, patterns


def test_a_block_can_spare_a_part_of_a_folder_as_init_has_always_written_it():
    patterns = Patterns(["/bad/", "!/bad/fine/", "/bad/fine/bad/", "!/bad/a.ber"], exceptions=True)
    paths = ["bad/a.ber", "bad/b.ber", "bad/fine/a.ber", "bad/fine/bad/a.ber"]
    assert list(filter(patterns.match, paths)) == ["bad/b.ber", "bad/fine/bad/a.ber"]
    assert list(filter(Patterns(["/", "!/bad/fine/"], exceptions=True).match, paths)) == paths[:2]


def test_a_named_folder_is_searched_though_all_in_it_is_excluded(cli, write):
    write("mapkit.toml", b'exclude = ["old/**"]')
    write("a.ber", GOOD), write("old/b.ber", GOOD), write("old/inner/mapkit.toml", b"[")
    write("old/mapkit.toml", b""), write("old/c.ber", GOOD)
    assert find_maps(["."]).paths == [f".{os.sep}a.ber"]
    assert find_maps(["old"]).paths[:2] == [f"old{os.sep}b.ber", f"old{os.sep}c.ber"]
    assert cli("validate", "old", "--force-exclude").status == 0


@pytest.mark.parametrize(
    "arguments",
    [
        *(["validate", "--format", name] for name in ("text", "concise", "json", "github")),
        ["fix"],
        ["export"],
        ["stats"],
        ["solve"],
    ],
    ids=" ".join,
)
def test_a_broken_table_fails_a_run_that_finds_no_map_under_it(cli, write, arguments):
    write("maps/a.ber", "11111\r/1PCE1\r/11111\r/")
    write("rooms/mapkit.toml", BROKEN_TABLE), write("rooms/r1.room", "###/#.#/###/")
    result = cli(*arguments, ".")
    assert result.status == 2
    assert (result.out + result.err).count("unknown role 'flor'") == 1
    assert "maps/a." in result.out
    for folder in ("rooms", write("rooms/below/r2.room", "#").parent):
        result = cli(*arguments, folder)
        assert (result.status, "flor" in result.out + result.err) == (2, True)


def test_a_broken_table_is_not_counted_as_a_map(cli, write):
    write("a.ber", GOOD), write("rooms/mapkit.toml", BROKEN_TABLE)
    assert "2 files: 1 valid, 1 could not be checked" in cli("validate", ".").out


def test_a_broken_table_stops_a_campaign(cli, write):
    write("a.ber", GOOD), write("rooms/mapkit.toml", BROKEN_TABLE)
    result = cli("play", ".", "--moves", "dd")
    assert (result.status, "flor" in result.err) == (2, True)


def test_a_settings_file_that_is_a_dangling_link_is_reported(cli, write):
    write("a.ber", GOOD)
    os.symlink("gone.toml", "mapkit.toml")
    result = cli("validate", ".")
    assert (result.status, "mapkit.toml" in result.out + result.err) == (2, True)


def test_a_version_in_quotes_is_told_to_drop_them(cli, write):
    write("mapkit.toml", b'version = "1"')
    assert "drop the quotes" in cli("validate", write("a.ber", GOOD)).err


@not_on_windows("a path has at most 260 characters, unless the registry allows more")
def test_folders_may_be_nested_past_the_recursion_limit(cli, write):
    write("mapkit.toml", b'exclude = ["x/"]\n[[files]]\nmatch = "bad/"\nexpect = "invalid"')
    folders = ["d" + "/d" * depth for depth in range(1100)]
    for folder in folders:
        os.mkdir(folder)
    path = write(f"{folders[-1]}/a.ber", GOOD + "/")
    try:
        assert cli("fix", ".").status == 0
        assert "1 valid" in cli("validate", ".").out
    finally:  # pytest's own clean-up recurses
        path.unlink()
        os.removedirs(folders[-1])
