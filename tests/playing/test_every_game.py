"""What holds for every registered game, and `mapkit play` without a screen."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit.core.chance import Chance
from mapkit.core.grid import Rect
from mapkit.formats.locations import data_folder
from mapkit.games import BUILT_IN
from mapkit.play import headless, saves
from mapkit.play.controller import Controller
from mapkit.play.hints import Hints
from mapkit.play.playthrough import Playthrough
from mapkit.render.skin import Skin
from mapkit.tasks.load import Loader
from tests.support import (
    EXAMPLES,
    ROOT,
    every_winnable_game,
    games_with,
    good_level,
    level_of,
    wait_until,
    winning_keys,
)

KEYS = "wasd8456ijkltfgh"
STORED_SAVES = json.loads((ROOT / "tests/stored/saves-1.json").read_text())


def after(level, seed, keys):
    play = Playthrough(level, seed)
    for key in keys:
        play.press(key)
    return play


def test_the_random_source_is_splitmix64():
    chance = Chance(1234567)
    assert [chance.below(1 << 64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


@games_with("engine")
@settings(max_examples=40)
@given(seed=st.integers(), keys=st.text(KEYS, max_size=60))
def test_a_seed_repeats_a_game_and_undo_retraces_it(game, seed, keys):
    play = after(good_level(game), seed, keys)
    assert play.state == after(good_level(game), seed, keys).state
    while play.keys:
        play.undo()
        assert play.state.saying() == after(play.level, seed, play.keys).state.saying()


@games_with("engine")
@settings(max_examples=40)
@given(
    keys=st.lists(
        st.sampled_from([*KEYS * 3, *"um?", "up", "left", ""]) | st.text(max_size=2), max_size=80
    )
)
def test_any_key_is_safe_and_all_that_shows_can_be_drawn(game, keys):
    controller = Controller(Loader())
    controller.begin(Playthrough(good_level(game), 1))
    for key in keys:
        controller.key(key)
        controller.tick()
    controller.quit()
    play = controller.play
    window = Rect(1, 1, 3, 3)
    whole, part = (play.engine.view(play.state, rect) for rect in (play.level.grid.bounds, window))
    assert part.grid == whole.grid.cropped(window)
    for looks in whole.above.values():
        assert Skin(play.level).cell(play.level.tiles.floor.code, 8, above=looks).size == (8, 8)
        assert max(map(len, looks[-1].glyph.split("\n"))) <= play.engine.cell_columns


@games_with("engine")
def test_saving_and_resuming_at_any_move_changes_nothing(game):
    keys = random.Random(2).choices("wasd8456", k=40)
    straight = after(good_level(game), 9, keys)
    play, save = Playthrough(good_level(game), 9), None
    for key in keys:
        save = saves.save(play, save)
        play = saves.resume(save, BUILT_IN)
        play.press(key)
    assert (play.state.saying(), play.keys) == (straight.state.saying(), straight.keys)
    assert os.listdir(data_folder("saves")) == [os.path.basename(save)]


@games_with(where=lambda game: game.name in STORED_SAVES)
def test_saves_of_format_1_still_resume(cli, game):
    stored = ROOT / "tests/stored/saves-1"
    shutil.copytree(stored, data_folder("saves"))
    result = cli("play", "--game", game.name, "--resume", "--moves", "", "--format", "json").json
    expected = STORED_SAVES[game.name]
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:50], "damaged"),
        (lambda text: text.replace('"seed": 1', '"seed": 2'), "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
    ],
)
def test_a_damaged_save_is_reported_and_kept(cli, damage, words):
    path = Path(saves.save(after(level_of("11111/1PCE1/11111"), 1, "d")))
    damaged = damage(path.read_text())
    path.write_text(damaged)
    result = cli("play", "--resume", "--moves", "d")
    assert (result.status, path.read_text()) == (2, damaged)
    assert words in result.err


def test_resume_takes_the_newest_save_for_what_is_named(cli, write):
    first, second = write("a.ber", "11111/1PCE1/11111"), write("b.ber", "111111/1PC0E1/111111")
    for path in (first, second):
        saves.save(Playthrough(Loader().load(str(path)).level, 0, str(path)))
    assert cli("play", first, "--resume", "--moves", "dd").status == 0
    assert cli("play", "--resume", "--moves", "dd").status == 1
    assert "no saved game for copa" in cli("play", "--resume", "--game", "copa").err


@every_winnable_game
def test_moves_win_every_game(cli, write, game):
    text, options, keys = winning_keys(game)
    flags = [f"--set={name}={value}" for name, value in options.items()]
    path = write(f"map{game.extension}", text)
    result = cli(
        "play", path, *flags, "--moves", "-", "--format", "json", stdin=keys.encode() + b"\n"
    )
    assert (result.status, result.json["outcome"], result.json["moves"]) == (0, "won", len(keys))
    assert cli("play", path, *flags, "--moves", keys[:-1]).status == 1


@games_with("engine", "generator")
def test_with_no_file_the_seed_makes_the_level(cli, game):
    def opening(seed):
        return cli(
            "play", "--game", game.name, "--seed", seed, "--moves", "sdsd", "--format", "json"
        ).json

    assert opening(5) == opening(5)
    assert opening(5) | {"seed": 6} != opening(6)


def test_a_win_is_shown_beside_the_shortest_route(cli, write):
    out = cli("play", write("a.ber", "11111/1PCE1/11111"), "--moves", "dadd").out
    assert "You won in 4 moves.\nThe shortest route takes 2 moves." in out


def test_a_broken_map_is_an_error_but_a_mistyped_one_plays(cli, write):
    broken = cli("play", write("broken.ber", "111111/1PE1C1/111111"))
    assert (broken.status, broken.out) == (1, "")
    assert broken.err.startswith("Error\nbroken.ber:2:5: error[unreachable]")
    mistyped = cli("play", write("a.txt", "/11111/1PcE1/11111"), "--moves", "dd")
    assert mistyped.status == 0
    assert all(rule in mistyped.err for rule in ("extension", "blank-line", "letter-case"))


@pytest.mark.parametrize("name", ["so_long/courtyard.ber", "so_long/castle.ber"])
def test_following_the_hints_wins(name, monkeypatch):
    # A slow machine must have time to find the shortest route, or later hints would improve on it.
    monkeypatch.setattr("mapkit.play.hints._HINT_SECONDS", 25)
    play = Playthrough(Loader().load(str(EXAMPLES / name)).level, 0)
    hints, to_go = Hints(play), []
    while not play.over:
        hints.hint()
        wait_until(lambda: play.state.messages[0].startswith("Hint"), hints.tick)
        to_go.append(int(play.state.messages[0].split(", ")[1].split()[0]))
        play.press(play.state.messages[0].partition("(")[2][0])
    hints.close()
    assert play.state.outcome == "won"
    assert to_go == list(range(len(to_go), 0, -1))


def test_a_hint_says_when_all_is_lost():
    play = Playthrough(Loader().load(str(EXAMPLES / "copa/garden.copa")).level, 0)
    headless.play_keys(play, "swswswswswswsw")
    hints = Hints(play)
    hints.hint()
    assert wait_until(lambda: "cannot be won" in play.state.messages[0], hints.tick)
