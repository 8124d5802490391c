"""The random maps of so_long and cub3D."""

import pytest

import mapkit
from mapkit.games import cub3d, so_long
from mapkit.tester.cases import DIALECTS
from mapkit.tester.suites.cub3d import random_scenes
from mapkit.tester.suites.cub3d.scenes import Scenes
from mapkit.tester.suites.so_long import random_maps
from mapkit.tester.suites.so_long.maps import Maps, generated
from mapkit.tester.window_games.search import VALID, Searcher


def searchers(game, seed):
    if game == "so_long":
        maps = Maps(generated(so_long.GAME.configure(), seed, (13, 7)), DIALECTS[0], seed, (60, 33))
        return [Searcher(search, maps.from_lines, seed) for search in random_maps.searches(seed)]
    scenes = Scenes(cub3d.GAME.configure(), DIALECTS[0], "xpm")
    return [Searcher(search, scenes.case, seed) for search in random_scenes.searches(scenes, seed)]


def files(searcher):
    return [case.data for _, case in searcher.maps()]


@pytest.mark.parametrize("seed", [0, 42])
@pytest.mark.parametrize("game", ["so_long", "cub3d"])
def test_each_search_has_all_its_maps_and_each_has_just_its_fault(game, seed):
    for searcher in searchers(game, seed):
        rule, maps = searcher.search.rule, files(searcher)
        assert len(set(maps)) == searcher.search.maps
        for data in maps:
            level = mapkit.loads(
                data, game=game, options={"check-textures": False} if game == "cub3d" else {}
            )
            findings = mapkit.validate(level).findings
            raised = {each.rule for each in findings if each.severity == "error" or rule == VALID}
            assert raised == {rule} - {VALID}


def test_the_seed_decides_the_maps():
    first, again, other = (files(searchers("so_long", seed)[0]) for seed in (1, 1, 2))
    assert first == again != other
