"""Generated levels, and the odds of random placement."""

import hashlib
import itertools
from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

import mapkit
from mapkit.check.checker import blockers
from mapkit.core.chance import Chance
from mapkit.core.parts import engine_of, generator_of
from mapkit.formats.level_io import map_bytes
from mapkit.games import BUILT_IN
from mapkit.games.copa.placement import place_pieces
from mapkit.play.playthrough import Playthrough
from tests.support import EXAMPLES, games_with, good_level, level_of

STYLES = generator_of(BUILT_IN.named("so_long")).styles
KINDS = [
    (game.name, style)
    for game in BUILT_IN
    if game.generator
    for style in generator_of(game).styles or [None]
]


def is_clean(level, **options):
    reread = mapkit.loads(map_bytes(level._file), game=level.game, options=options)
    return mapkit.validate(reread, strict=True).valid


@pytest.mark.parametrize(("game", "style"), KINDS)
def test_a_thousand_maps_pass_strict_validation(game, style):
    # A declared game's levels are each searched as they are made, which takes far longer.
    count = 150 if BUILT_IN.named(game).fingerprint else 1000
    maps = [mapkit.generate(game, seed=seed, style=style) for seed in range(count)]
    assert all(map(is_clean, maps))
    assert len({each.rows for each in maps}) > count * (0.3 if game == "2048" else 0.99)


@pytest.mark.parametrize("style", STYLES)
def test_every_small_size_under_both_exit_rules(style):
    for width, height in itertools.product(range(3, 13), repeat=2):
        room = (width - 2) * (height - 2)
        requests = [{}, {"enemies": "XM"}, {"collectibles": room - 2}]
        requests += [
            {"collectibles": room // 2, "enemies": "X", "enemy-count": room - 2 - room // 2}
        ]
        requests += [{"spawn-distance": width + height - 7}]
        for options in requests if room >= 3 else ():
            level = mapkit.generate(seed=room, size=(width, height), style=style, options=options)
            text = "".join(level.rows)
            assert (level.width, level.height) == (width, height)
            assert is_clean(level, **options, **{"exit-blocks": True})
            assert text.count("C") == options.get("collectibles", text.count("C"))
            assert text.count("X") == options.get("enemy-count", text.count("X"))


@pytest.mark.parametrize("style", STYLES)
def test_difficulty_lengthens_the_route(style):
    def length(difficulty):
        options = {"difficulty": difficulty, "collectibles": 6}
        levels = (
            mapkit.generate(seed=s, size=(25, 15), style=style, options=options) for s in range(25)
        )
        return mean(mapkit.solve(level).length for level in levels)

    easy, normal, hard = map(length, ("easy", "normal", "hard"))
    assert 1.15 * easy < normal < hard


@pytest.mark.parametrize(
    ("size", "style", "digest"),
    [
        ((24, 20), "rooms", "891109c24b14a946"),
        ((24, 20), "maze", "c435be07d5ff191a"),
        ((24, 20), "cave", "85fab2816d23c7ba"),
        ((200, 151), "rooms", "53e558931c45f63d"),
        ((200, 151), "maze", "c822e6e4ade5071d"),
        ((200, 151), "cave", "2e3da3d9b8d6bc5e"),
    ],
)
def test_seeded_levels_are_those_of_the_first_release(size, style, digest):
    requests = [
        {"difficulty": "easy"},
        {"difficulty": "hard", "enemies": "XM", "spawn-distance": 9},
        {"collectibles": 150, "enemies": "X", "enemy-count": 120},
    ]
    rows = [mapkit.generate(size=size, style=style, seed=5, options=o).rows for o in requests]
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("game", "digest"),
    [
        ("amazeing", "1991ec78c61a9e7e"),
        ("cub3d", "0ab47792cd910a97"),
        ("sokoban", "b3e790a7ed0b862a"),
        ("pacman", "21ec0a7d2aab7d75"),
    ],
)
def test_a_seed_keeps_its_file(game, digest):
    maps = [mapkit.generate(game, seed=7, style=style) for name, style in KINDS if name == game]
    files = b"".join(map_bytes(level._file) for level in maps)
    assert hashlib.sha256(files).hexdigest()[:16] == digest


def test_a_seed_gives_the_same_level_on_every_machine():
    kinds = [kind for kind in KINDS if kind[0] in ("so_long", "copa", "labirinto", "2048")]
    rows = [mapkit.generate(game, seed=7, style=style).rows for game, style in kinds]
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:16] == "176fb0656d91ba0b"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--size 4x3", "5x3"),
        ("--size big", "such as 30x15"),
        ("--size 9999x9999", "16,777,216"),
        ("--size 5x5 --set collectibles=8", "9 free cells"),
        ("--size 5x5 --set spawn-distance=4", "at most 4"),
        ("--set enemy-count=2", "--set enemies=X"),
        ("--size 11x6 --set screen=320x200", "10x6 tiles"),
        ("--style caves", "did you mean 'cave'"),
        ("--game copa --size 9x9", "always 15x15"),
        ("--game copa --set spawn-distance=24", "further than 24"),
        ("--game copa --set step-cost=20", "nobody survives"),
        ("--game labirinto --set players=3 --set corners=nw,se", "3 corners"),
        ("--game copa -o a.ber", "name a .copa file"),
    ],
)
def test_impossible_requests(cli, arguments, words):
    result = cli("generate", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert words in result.err


@games_with("generator")
def test_the_seed_is_reported_and_repeats(cli, game):
    first = cli("generate", "--game", game.name)
    assert cli("generate", "--game", game.name, "--seed", first.err.split()[-1]).out == first.out


def test_files_are_replaced_only_by_force(cli):
    assert cli("generate", "--count", 3, "--seed", 1, "-o", "maps").status == 0
    assert Path("maps/so_long-2.ber").read_text() == cli("generate", "--seed", 2).out
    assert cli("generate", "--count", 3, "--seed", -1, "-o", "maps").status == 2
    assert len(list(Path("maps").iterdir())) == 3
    assert cli("generate", "-o", "maps/so_long-2.ber", "--force").status == 0


def test_filling_a_bare_maze_keeps_its_walls(cli):
    bare = EXAMPLES / "copa/bare-maze.copa"
    filled = cli("generate", "--from", bare, "--seed", 1).out
    assert "".join(" " if char.isalpha() else char for char in filled) == bare.read_text()
    assert mapkit.solve(mapkit.loads(filled)) is not None


def test_copa_placement_is_legal_and_spread_evenly():
    maze = level_of((EXAMPLES / "copa/bare-maze.copa").read_text(), "copa")
    levels = [maze.edited(place_pieces(maze.grid, 10, Chance(seed))) for seed in range(600)]
    assert not any(map(blockers, levels))
    potions = Counter(cell for level in levels for cell in level.grid.find(ord("P")))
    assert len(potions) == maze.grid.cells.count(b" ")
    assert max(potions.values()) < 2 * mean(potions.values())


def test_copa_places_pieces_in_the_tightest_maze():
    solid = "#" * 15
    maze = level_of("/".join([solid, "#" + " " * 13 + "#", *[solid] * 13]), "copa")
    assert not any(blockers(Playthrough(maze, seed).state.level) for seed in range(20))


def test_labirinto_odds():
    game = BUILT_IN.named("labirinto")
    grids = [
        generator_of(game).draw(game.configure(), game.size, "", Chance(seed))
        for seed in range(1000)
    ]
    assert not any(blockers(good_level(game).edited(grid)) for grid in grids)
    assert mean(grid.cells[10:40].count(b"T") / 30 for grid in grids) == pytest.approx(
        0.25, abs=0.01
    )
    first_row = b"".join(grid.row(0) for grid in grids)
    assert first_row.count(b"F") / (first_row.count(b"F") + first_row.count(b".")) == pytest.approx(
        0.15, abs=0.015
    )
    assert {grid.cells.find(b"G") // 10 for grid in grids} == set(range(1, 10))
    rolls = Counter(Playthrough(good_level(game), seed).state.steps_left for seed in range(4000))
    assert sorted(rolls) == list(range(3, 11))
    assert all(count == pytest.approx(500, abs=75) for count in rolls.values())


def test_labirinto_corners_bar_the_first_and_last_rows():
    maps = [
        mapkit.generate("labirinto", seed=s, options={"corners": "ne,nw"}).rows for s in range(200)
    ]
    assert all(rows[0][::9] == "21" and "G" not in rows[0] + rows[9] for rows in maps)


@pytest.mark.parametrize("odds", [0.5, 0.1])
def test_2048_odds(odds):
    level = level_of("8 . . ./. . . ./. . . ./. . . .", "2048", four_chance=odds)
    engine = engine_of(level.game)
    boards = [engine.step(engine.start(level, seed), "d").board.cells for seed in range(3000)]
    fours = sum(level.tiles.named("4").code in cells for cells in boards)
    assert fours / 3000 == pytest.approx(odds, abs=0.025)
    assert len(set(boards)) == 30


def test_the_usual_size_shrinks_to_the_screen(cli):
    rows = cli("generate", "--set", "screen=320x4000").out.split()
    assert (len(rows[0]), len(rows)) == (10, 11)


def test_a_name_that_validate_would_refuse_is_mentioned(cli):
    assert "end in .ber" in cli("generate", "-o", "a.txt").err
    assert "end in .ber" not in cli("generate", "-o", "a.ber").err
