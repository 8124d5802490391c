"""Saved games and best results that version 0.2.0 wrote resume, and still count."""

import json
import shutil

import pytest

from mapkit.formats.locations import data_folder
from mapkit.play.results import best_results, level_key
from mapkit.tasks.load import Loader
from tests.support import ROOT

STORED = ROOT / "tests/stored/roles-1"
EXPECTED = json.loads((STORED / "expected.json").read_text())


@pytest.fixture(autouse=True)
def _restored(cli):
    shutil.copytree(STORED / "project", ".", dirs_exist_ok=True)
    shutil.copytree(STORED / "data", data_folder(), dirs_exist_ok=True)


@pytest.mark.parametrize("game", EXPECTED)
def test_a_saved_game_resumes_and_can_be_finished(cli, game):
    resume = "play", "--game", game, "--resume", "--format", "json", "--moves"
    assert EXPECTED[game]["resumed"].items() <= cli(*resume, "").json.items()
    assert cli(*resume, EXPECTED[game]["rest"]).json["outcome"] == "won"


@pytest.mark.parametrize("game", EXPECTED)
def test_a_best_result_still_counts(game):
    level = Loader().load(EXPECTED[game]["file"]).level
    assert best_results()[level_key(level)] == len(EXPECTED[game]["route"])
