"""A generated level is valid and can be won, or the refusal says why there is none."""

import pytest

import mapkit
from mapkit.check.checker import check
from mapkit.core.errors import MapkitError
from mapkit.core.parts import generator_of
from mapkit.formats.level_io import as_saved
from mapkit.games.roles.board import first_board
from mapkit.search.puzzle.routes import any_route
from mapkit.tasks.generate import Recipe
from tests.declared.specification import table
from tests.declared.tables import PIECES, game_from, played, stored, toml
from tests.support import EXAMPLES

APART = 'distance = [{ between = ["hero", "stairs"], more-than = 10 }]'
TABLES = {
    "dungeon": (EXAMPLES / "dungeon/mapkit.toml").read_text().replace("dungeon", "own"),
    "patrols": (EXAMPLES / "patrols/mapkit.toml").read_text().replace("games.bonus", "games.own"),
    "every role": toml(PIECES, 'enclosed = "reach"'),
    "no shared cells": toml("Bo"),
    "boxes and an exit": toml("Bo*>", 'size = "8x8"'),
    "boxes in the way": toml("B>"),
    "counts": toml(
        "k>",
        tiles='x = { is = "collect", count = "30" }\nD = { is = "door", key = "key", count = 3 }',
    ),
    "counted boxes": toml("o*+", tiles='B = { is = "push", count = "5" }'),
    "start on a goal": toml("Bo", tiles='"+" = { is = ["player", "goal"], count = "1" }'),
    "boxes and doors": toml("Bo>kDrR", 'enclosed = "border"'),
    "no walls": toml("$>^b").replace('"#" = { name = "wall", is = "solid" }', ""),
    "far apart": toml("$>", APART + '\nsize = "9x8"\nenclosed = "border"'),
    "tiny": toml("$>", 'size = "3x1"'),
    "locked exit": toml("k", tiles='L = { is = ["door", "exit"], key = "key" }'),
    "slide": table("$>^", slide=True),
    "slide, with keys and teleports": table("$>kD1}x", slide=True),
    "slide, with boxes": table("Bo", slide=True, win=("cover-goals",)),
    "ponds of ice": table("$>~b"),
    "teleports and one-way tiles": table("$>12}{Vx"),
    "wrap": table("$>^", wrap=True),
    "like so_long, with keys": '[games.own]\nlike = "so_long"\ntiles.k.is = "key"\n'
    'tiles.D = { is = "door", key = "key" }',
}


@pytest.mark.parametrize("name", TABLES)
def test_generated_levels_are_valid_and_won(name):
    game = game_from(TABLES[name])
    for style in generator_of(game).styles:
        for seed in range(3):
            level = as_saved(Recipe(game, game.configure(), style=style).generate(seed))
            assert check(level) == []
            steps = any_route(first_board(level), 10_000).steps
            assert steps
            assert played(level, steps).outcome == "won"


def test_a_yard_has_doors_that_must_be_opened():
    game = game_from(TABLES["boxes and doors"])
    levels = [Recipe(game, game.configure(), (13, 11)).generate(seed) for seed in range(6)]
    locked = [level for level in levels if b"D" in level.grid.cells]
    assert len(locked) >= 3
    for level in locked:
        keyless = level.edited(level.grid.with_cells(level.grid.cells.replace(b"k", b".")))
        assert [fault.rule.name for fault in check(as_saved(keyless))] == ["unreachable"]


@pytest.mark.parametrize(
    ("name", "pieces"), [("ponds of ice", b"~"), ("teleports and one-way tiles", b"12}x")]
)
def test_levels_use_the_tiles_that_change_a_move(name, pieces):
    game = game_from(TABLES[name])
    levels = [Recipe(game, game.configure(), (21, 15)).generate(seed) for seed in range(3)]
    assert {code for level in levels for code in level.grid.cells} >= set(pieces)


def test_a_level_of_ice_takes_some_thought():
    game = game_from(TABLES["slide"])
    for seed in range(5):
        level = Recipe(game, game.configure(), (15, 11)).generate(seed)
        assert len(any_route(first_board(level), 10_000).steps) >= 15


def test_the_ends_of_a_teleport_stand_apart():
    game = game_from(TABLES["teleports and one-way tiles"])
    for seed in range(30):
        grid = Recipe(game, game.configure(), (11, 11)).generate(seed).grid
        assert grid.distance(*grid.find(ord("1"))) >= 4


def test_a_game_that_wraps_gets_a_tunnel():
    game = game_from(TABLES["wrap"])
    grid = Recipe(game, game.configure(), (15, 11)).generate(1).grid
    assert any(b"#" not in grid.row(row)[:: grid.width - 1] for row in range(grid.height))


def test_a_dungeon_has_all_of_its_pieces():
    game = game_from(TABLES["dungeon"])
    levels = [Recipe(game, game.configure(), (25, 15)).generate(seed) for seed in range(5)]
    assert {code for level in levels for code in level.grid.cells} == set(levels[0].tiles.codes)


@pytest.mark.parametrize(
    ("text", "size", "words"),
    [
        (TABLES["counts"], (5, 5), "5x5 has room for 25 pieces, but 35 are needed"),
        (toml("B*"), (9, 9), 'needs a tile with is = "goal" alone'),
        (toml("o*"), (9, 9), 'needs a tile with is = "push" alone'),
        (toml("$>", APART), (6, 6), "the hero cannot be more than 10 from the stairs"),
        (toml("o"), (9, 9), "no tile that is pushed"),
        (toml("Bo"), (2, 2), "none of 60 random levels of 2x2"),
        (toml(""), (9, 9), "no way to win"),
        (toml(), (600, 600), "at most 250,000 cells"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_an_impossible_request_says_why(text, size, words):
    stored(text, "")
    with pytest.raises(MapkitError, match=words):
        mapkit.generate("own", size=size, seed=1)
