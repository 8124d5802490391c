"""Folders and files of several levels, their best results, and saves within them."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import mapkit
from mapkit.formats.locations import data_folder
from mapkit.play import results, saves
from mapkit.play.campaign import Campaign
from mapkit.play.controller import Controller
from mapkit.tasks.load import Loader
from tests.playing.toy_games import ROOMS, STROLL, use_games

TWO, THREE, FOUR = "11111/1PCE1/11111", "111111/1PC0E1/111111", "1111111/1PC00E1/1111111"
BROKEN = "111111/1PE1C1/111111"


@pytest.fixture
def maps(write):
    for name, rows in {"level1": TWO, "level2": THREE, "level10": FOUR}.items():
        write(f"maps/{name}.ber", rows)


def begun(path="maps", **flags):
    controller = Controller(Loader(mixed=True, **flags))
    controller.open(path)
    return controller


def use(controller, *steps):
    """Each step is the label of a choice, or keys."""
    for step in steps:
        menu = controller.menu
        choices = {each.label: each for each in [*menu.entries, *menu.choices]} if menu else {}
        if step in choices:
            controller.choose(choices[step])
        else:
            for key in step:
                controller.key(key)
    return controller


def best(path="maps", **flags):
    return Campaign.open(Loader(**flags), path).best_moves()


def scripted(cli, *arguments):
    result = cli("play", *arguments, "--format", "json")
    return result.status, *map(result.json.get, ("outcome", "level", "levels", "moves"))


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (1, (1, "playing", 1, 3, 1)),
        (2, (1, "playing", 2, 3, 2)),
        (5, (1, "playing", 3, 3, 5)),
        (9, (0, "won", 3, 3, 9)),
        (12, (0, "won", 3, 3, 9)),
    ],
)
def test_keys_run_on_in_natural_order(cli, maps, count, expected):
    for _ in range(2):  # earlier wins change nothing
        assert scripted(cli, "maps", "--moves", "d" * count) == expected


def test_a_folder_can_begin_at_a_level(cli, maps):
    assert scripted(cli, "maps", "--level", 2, "--moves", "d" * 7) == (0, "won", 3, 3, 7)
    assert "holds 3 playable levels" in cli("play", "maps", "--level", 4, "--moves", "").err


def test_a_file_of_several_levels(cli, write, monkeypatch):
    use_games(monkeypatch, ROOMS)
    path = write("a.rooms.ber", f"{TWO}//{BROKEN}//{FOUR}")
    assert scripted(cli, path, "--moves", "d" * 6) == (0, "won", 2, 2, 6)
    assert "Passed over level 2: " in cli("play", path, "--moves", "").err
    assert scripted(cli, path, "--level", 3, "--moves", "dddd") == (0, "won", None, None, 4)
    assert cli("play", path, "--level", 2, "--moves", "").err.startswith("Error\n")
    use(begun(str(path)), "m", "Levels", "level 3", "dm", "Save and quit")
    assert scripted(cli, path, "--resume", "--moves", "ddd") == (0, "won", 2, 2, 4)


def test_what_is_passed_over_is_said(cli, write, maps, monkeypatch):
    use_games(monkeypatch, STROLL)
    write(
        "mapkit.toml",
        b'exclude = ["old*"]\n[[files]]\nmatch = "**/level2.ber"\nexpect = "invalid"\n',
    )
    for name, rows in {"bad": BROKEN, "nuls": b"\0", "old": TWO, "a.stroll": TWO}.items():
        write(f"maps/{name}.ber", rows)
    result = cli("play", "maps", "--moves", "d" * 6)
    assert result.status == 0
    assert result.err.splitlines() == [
        "Passed over bad.ber: 1 collectible cannot be reached from the player [unreachable]",
        "Passed over level2.ber: mapkit.toml expects it to fail",
        "Passed over nuls.ber: the file holds NUL bytes: it is not a text file",
        "Passed over a.stroll.ber: it has no goal",
    ]


def test_a_folder_with_nothing_to_play(cli, write):
    write("maps/notes.md", "")
    assert cli("play", "maps").status == 2
    write("maps/bad.ber", BROKEN)
    result = cli("play", "maps")
    assert (result.status, result.err[:25]) == (1, "Error\nPassed over bad.ber")


def test_each_level_has_its_own_options_and_a_loss_ends_the_run(cli, write, maps):
    write("maps/level2.ber", "111111/1PXCE1/100001/111111")
    write("mapkit.toml", b'[[files]]\nmatch = "**/level2.ber"\nset = { enemies = "X" }\n')
    assert scripted(cli, "maps", "--moves", "d" * 9) == (1, "lost", 2, 3, 3)
    assert best() == [2, None, None]


def test_the_best_result_is_kept_and_listed(maps):
    controller = use(begun(), "dadd", "Play again", "dd")
    assert "A new best: it was 4 moves." in controller.menu.lines
    use(controller, "Play again", "dadadd", "Levels")
    controller.tick()
    assert [entry.note for entry in controller.menu.entries] == ["best: 2 moves", "", ""]
    assert use(controller, "Back", "Next level").title == "so_long: level2.ber (2 of 3)"
    assert begun().campaign.index == 1


def test_a_result_follows_a_rename_but_no_change(write, maps):
    use(begun(), "dd", "Next level", "ddd")
    os.rename("maps/level1.ber", "maps/level0.ber")
    write("maps/level2.ber", "111111/1P0CE1/111111")
    assert best() == [2, None, None]
    assert best(options={"exit-blocks": True}) == [None] * 3


@pytest.mark.parametrize(
    "damage", ["", "[]", "{", "[" * 9999, '{"version": 1, "levels": {"a": {"moves": "2"}}}']
)
def test_damaged_results_are_set_aside(maps, damage):
    Path(data_folder("results.json")).write_text(damage)
    controller = use(begun(), "m", "Levels")
    assert "is damaged" in controller.menu.lines[0]
    assert "were damaged" in use(controller, "level1.ber", "dd").menu.lines[-1]
    assert [path.read_text() for path in Path(data_folder()).glob("*damaged*")] == [damage]
    assert best() == [2, None, None]


def test_newer_results_are_left_alone(maps):
    path = Path(data_folder("results.json"))
    path.write_text('{"version": 2}')
    assert "a newer mapkit" in use(begun(), "dd").menu.lines[-1]
    assert path.read_text() == '{"version": 2}'


def test_results_of_version_1_are_read(maps):
    stored = {"version": 1, "levels": {"565bc6edccf5d82de74eb9a10c6bacc1": {"moves": 8}}}
    Path(data_folder("results.json")).write_text(json.dumps(stored))
    assert best() == [8, None, None]


def test_players_at_the_same_time_lose_no_result():
    wins = {f"level{number}": number for number in range(16)}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(results.record, wins, wins.values()))
    assert results.best_results() == wins


def test_a_lock_on_the_results_as_release_0_2_takes_it_is_respected(monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(results, "_LOCK_SECONDS", 0.05)
    with open(data_folder("results.json.lock"), "ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with pytest.raises(mapkit.MapkitError, match="another mapkit keeps it locked"):
            results.record("level", 3)
    assert results.record("level", 3) == (None, None)


def test_a_save_keeps_the_campaign_and_its_flags(cli, write, maps):
    write("maps/level10.ber", "1111111/1PC0EX1/1111111")
    use(begun(options={"enemies": "X"}), "dd", "Next level", "dm", "Save and quit")
    write("maps/level0.ber", FOUR)
    for named in (["maps"], []):
        assert scripted(cli, *named, "--resume", "--moves", "d" * 5) == (0, "won", 4, 4, 6)


def test_a_save_outlives_its_campaign(cli, maps):
    use(begun(), "dm", "Save and quit")
    os.remove("maps/level1.ber")
    assert "no longer in" in cli("play", "--resume", "--moves", "").out
    assert scripted(cli, "--resume", "--moves", "d") == (0, "won", None, None, 2)


def test_the_save_of_a_single_level_has_the_keys_of_version_1(maps):
    use(begun("maps/level1.ber"), "dm", "Save and quit")
    keys = " ".join(json.loads(Path(saves.newest()).read_text()))
    assert keys == "version game options path map seed keys seconds checksum"


def test_a_level_that_is_left_out_is_named_on_resuming_and_at_the_end(cli, write, maps):
    use(begun(), "dm", "Save and quit")
    write("maps/level5.ber", "1111/1PE1/1111")
    write("maps/level6.ber", b"\0\0\0\0")
    result = cli("play", "--resume", "--moves", "")
    assert [name in result.err for name in ("level5.ber", "level6.ber")] == [True, True]
    controller = Controller(Loader(mixed=True))
    controller.resume(saves.newest())
    assert "Passed over: 2" in controller.play.state.messages[-1]
    use(controller, "d", "Next level", "ddd", "Next level", "dddd")
    assert "Passed over: 2" in controller.menu.lines[-1]
