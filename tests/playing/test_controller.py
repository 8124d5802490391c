"""The start screen, watching a route, saves, and games unlike the built-in ones."""

import os
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from mapkit.core.engine import View
from mapkit.core.tiles import Look
from mapkit.games import BUILT_IN
from mapkit.play import saves
from mapkit.play.controller import Controller
from mapkit.play.demonstration import Demonstration
from mapkit.play.playthrough import Playthrough
from mapkit.play.terminal.board import board_lines
from mapkit.play.terminal.screen import Screen
from mapkit.tasks.load import Loader
from tests.playing.test_campaign import BROKEN, FOUR, TWO, use
from tests.playing.toy_games import STROLL, toy, use_games
from tests.support import level_of


def started():
    controller = Controller(Loader(mixed=True))
    controller.show_start()
    return controller


def texts(lines):
    return ["".join(text for _, text in line) for line in lines]


def test_a_missing_file_is_an_error(cli):
    result = cli("play", "missing.ber")
    assert (result.status, result.err.splitlines()[0]) == (2, "Error")


def test_elapsed_time_survives_a_resume():
    now = [0.0]
    play = Playthrough(level_of(TWO), 0, clock=lambda: now[0])
    now[0] = 83.0
    play.tick()
    assert saves.resume(saves.save(play), BUILT_IN).status()[-1].text == "1:23"


@pytest.mark.parametrize(
    ("now", "words"), [([toy("mine", fingerprint="b")], "has changed"), ([], "any more")]
)
def test_a_save_whose_declaration_changed_or_went_is_kept(cli, monkeypatch, now, words):
    game = toy("mine", fingerprint="a")
    path = Path(saves.save(Playthrough(replace(level_of(TWO), game=game), 0)))
    before = path.read_bytes()
    assert saves.resume(str(path), BUILT_IN.plus([game])).level.game is game
    use_games(monkeypatch, *now)
    result = cli("play", "--resume", "--moves", "")
    assert (result.status, path.read_bytes()) == (2, before)
    assert words in result.err


def test_a_missing_part_gives_a_plain_sentence(cli, write, monkeypatch):
    use_games(monkeypatch, toy("still", engine=None), STROLL)
    for arguments in ([], [write("a.ber", TWO)]):
        assert "still cannot be played" in cli("play", "--game", "still", *arguments).err
    assert "no generator of levels; name a map" in cli("play", "--game", "stroll").err
    assert "cannot be played" in use(started(), "New Game", "still").menu.lines[0]
    assert use(started(), "New Game", "stroll").menu.title == "Open a File"


def test_a_walk_exits_0_and_its_own_keys_are_kept(cli, write, monkeypatch):
    use_games(monkeypatch, STROLL)
    path = write("a.stroll.ber", FOUR)
    assert cli("play", path, "--moves", "dq").status == 0
    controller = started()
    controller.open(str(path))
    assert ("q Space", "Home") in controller.legend()
    assert ("?", "Hint") not in controller.legend()
    use(controller, "d qdm", "Save and quit")
    assert saves.resume(saves.newest(), BUILT_IN).keys == ["d", " ", "d"]


def test_a_file_or_a_folder_is_opened_from_the_start_screen(write):
    write("maps/a.ber", TWO), write("maps/bad.ber", BROKEN), write("maps/main.c", "")
    controller = use(started(), "Open a File", "maps/")
    assert [entry.label for entry in controller.menu.entries] == ["a.ber", "bad.ber", "../"]
    assert "cannot be reached" in use(controller, "bad.ber").menu.lines[0]
    assert use(controller, "a.ber").title == "so_long: a.ber"
    campaign = use(started(), "Play a Folder", "maps/", "Play this folder").campaign
    assert campaign.path == os.path.abspath("maps")


def test_many_games_fit_the_smallest_terminal(monkeypatch):
    use_games(monkeypatch, *(toy(f"game{number}") for number in range(10)))
    screen = Screen(use(started(), "New Game"))
    for number in range(10):
        lines = texts(screen.lines(36, 12, number))
        assert len(lines) <= 12
        assert max(map(len, lines)) <= 36
        assert any(f"> game{number}" in line for line in lines)


def test_glyphs_of_several_lines_share_their_edges():
    level = level_of("10/01")
    glyphs = {"1": "+---+\n|   |\n+---+", "0": "+   +\n\n+   +"}
    looks = {ord(symbol): Look("", glyph, "#ffffff", symbol) for symbol, glyph in glyphs.items()}
    level.tiles = SimpleNamespace(look=looks.get)
    view = View(level.grid.bounds, level.grid, {3: (Look("player", "@", "#ffffff", "P"),)})
    assert texts(board_lines(view, level, 4, 2)) == [
        "+---+   +",
        "|        ",
        "+   +---+",
        "    | @ |",
        "+   +---+",
    ]


def test_watching_has_pause_step_and_speed():
    wall, now = "1" * 99, [0.0]
    play = Playthrough(level_of(f"{wall}/1P{'0' * 94}CE1/{wall}"), 0)
    shown = Demonstration(play, "d" * 96, lambda: now[0])

    def moves_in_a_second(*keys):
        before = play.state.moves
        assert all(shown.key(key) for key in keys)
        now[0] += 1
        shown.tick()
        return play.state.moves - before

    assert moves_in_a_second(" ") == 0
    assert moves_in_a_second("right", "right", "right", "left") == 2
    assert moves_in_a_second(" ") == 5
    assert moves_in_a_second("+") == 11
    assert moves_in_a_second("-", "-") == 2


def test_another_key_takes_over_from_watching():
    controller = Controller(Loader(), embedded=True)
    controller.begin(Playthrough(level_of(FOUR), 0))
    controller.demonstrate("dddd")
    assert ("Space", "Go on") in use(controller, "..").legend()
    assert ("u", "Undo") in use(controller, "a").legend()
    assert controller.play.keys == ["d", "d", "a"]
