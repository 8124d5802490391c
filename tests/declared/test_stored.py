"""Saved games and best results that earlier versions wrote resume, and still count."""

import json
import shutil

import pytest

from mapkit.formats.locations import data_folder
from mapkit.play.results import best_results, level_key
from mapkit.tasks.load import Loader
from tests.support import ROOT

FOLDERS = [ROOT / "tests/stored/roles-1", ROOT / "tests/stored/courses-1"]
"""What 0.2.0 wrote, and what 0.3.0 wrote for games with ice, teleports and wrapping edges."""
CASES = {
    game: (folder, expected)
    for folder in FOLDERS
    for game, expected in json.loads((folder / "expected.json").read_text()).items()
}


def restored(game):
    """Put the game's project and stored data in place. Returns what is expected of them."""
    folder, expected = CASES[game]
    shutil.copytree(folder / "project", ".", dirs_exist_ok=True)
    shutil.copytree(folder / "data", data_folder(), dirs_exist_ok=True)
    return expected


@pytest.mark.parametrize("game", CASES)
def test_a_saved_game_resumes_and_can_be_finished(cli, game):
    expected = restored(game)
    resume = "play", "--game", game, "--resume", "--format", "json", "--moves"
    assert expected["resumed"].items() <= cli(*resume, "").json.items()
    assert cli(*resume, expected["rest"]).json["outcome"] == "won"


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize("game", CASES)
def test_a_best_result_still_counts(game):
    expected = restored(game)
    level = Loader().load(expected["file"]).level
    assert best_results()[level_key(level)] == len(expected["route"])
