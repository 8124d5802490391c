"""Each role in play, and how it is drawn."""

import pytest

from mapkit.core.parts import art_of, engine_of
from mapkit.play import saves
from mapkit.play.playthrough import Playthrough
from mapkit.render.skin import Skin
from mapkit.tasks.load import Loader
from tests.declared.tables import PIECES, level_from, played, stored, toml

EXIT = 'win = "reach-exit"'


@pytest.mark.parametrize(
    ("keys", "rows", "pressed", "outcome", "moves", "after"),
    [
        (EXIT, "@#b./>...", "dwa", "playing", 0, "@#b./>..."),
        ("", "@>$", "dd", "playing", 2, ".>@"),
        ("", "@>$", "dda", "won", 3, ".@."),
        ('win = "collect-all"', ">@$", "d", "won", 1, ">.@"),
        (EXIT, "k@D>", "d", "playing", 0, "k@D>"),
        (EXIT, "k@DD>", "adddd", "won", 5, "..DD@"),
        (EXIT, "r@D>/k...", "add", "playing", 2, ".@D>/k..."),
        (EXIT, ">@^", "da", "lost", 1, ">.@"),
        (EXIT, ">@Bo.", "d", "playing", 1, ">.@*."),
        (EXIT, ">@Bo.", "ddd", "playing", 2, ">..+B"),
        (EXIT, ">@BB.", "d", "playing", 0, ">@BB."),
        (EXIT, ">@B$", "d", "playing", 0, ">@B$"),
        (EXIT, ">@B^", "d", "playing", 0, ">@B^"),
        (EXIT, "@B>/...", "d", "playing", 0, "@B>/..."),
        (EXIT, ">@Bv", "d", "playing", 0, ">@Bv"),
        (EXIT, "k@BD/>...", "add", "playing", 2, ".@BD/>..."),
        (EXIT, "@B$/.../>..", "sddwsaawd", "playing", 9, ".@B/.../>.."),
        ('win = "cover-goals"', ">@BoB", "d", "won", 1, ">.@*B"),
        (EXIT, "@b./>..", "d", "lost", 1, ".b./>.."),
        (EXIT, "b.@/>..", "a", "lost", 1, ".b./>.."),
        (EXIT, "b>@", "a", "won", 1, "b@."),
        (EXIT, "@..>/.b$#", "d", "playing", 1, ".@.>/..b#"),
        (EXIT, "@..>/.b$#", "da", "playing", 2, "@..>/.b$#"),
        (EXIT, "@k.>/..bD", "d", "playing", 1, ".@.>/.b.D"),
        (EXIT, "@..>/.^bB", "d", "playing", 1, ".@.>/.b.B"),
        (EXIT, "@..>/.#b#", "d", "playing", 1, ".@.>/.#b#"),
        (EXIT, "@...>/#.bb#", "dd", "playing", 2, "..@.>/#bb.#"),
    ],
)
def test_moves(cli, keys, rows, pressed, outcome, moves, after):
    path = stored(toml(PIECES, keys), rows)
    result = cli("play", path, "--moves", pressed, "--format", "json").json
    assert (result["outcome"], result["moves"]) == (outcome, moves)
    assert "/".join(result["rows"]) == after


def test_the_status_counts_what_the_game_has(cli):
    path = stored(toml(PIECES), "@$kBo/$...>")
    status = cli("play", path, "--moves", "ddd", "--format", "json").json["status"]
    assert status == {"collected": 1, "covered": 1, "keys": ["key"]}


def test_a_save_is_kept_when_its_declaration_changes_or_goes(cli):
    text = toml("$>^")
    path = stored(text, "@.$>")
    play = Playthrough(Loader().load(path).level, 0, path)
    play.press("d")
    save = saves.save(play)
    for changed, words in ((text.replace('"deadly"', '"floor"'), "changed"), ("", "own")):
        stored(changed, "@.$>")
        result = cli("play", "--resume", "--moves", "dd")
        assert (result.status, words in result.err) == (2, True), result.err
    stored(text.replace('"gold"', '"silver"'), "@.$>")
    assert save
    assert cli("play", "--resume", "--moves", "dd").status == 0


def test_every_tile_and_state_has_a_drawing_of_its_own():
    level = level_from(toml(PIECES), "@kD>bv/.$B%o*")
    engine, art, skin = engine_of(level.game), art_of(level.game), Skin(level)
    looks = {tile.look for tile in level.tiles}
    for moves in range(6):
        view = engine.view(played(level, "ddasd"[:moves]), level.grid.bounds)
        looks.update(look for stack in view.above.values() for look in stack)
    assert {look.sprite for look in looks} <= art.sprites.keys()
    assert len(looks) >= len(level.tiles.codes) + 3
    assert len({skin.sprite(look, 32).tobytes() for look in looks}) == len(looks)


def test_kinds_of_floor_differ_even_when_the_colours_run_out():
    floors = "".join(f'{letter} = {{ name = "{letter}", is = "floor" }}\n' for letter in "abcdefgh")
    level = level_from(toml("", tiles=floors), "@")
    assert len({Skin(level).cell(code, 32).tobytes() for code in level.tiles.codes}) == 11


@pytest.mark.parametrize("coloured", ["", '"key", is = "key"', 'key = "key"'])
def test_a_key_and_its_door_match(coloured):
    text = toml("kDrR>")
    text = text.replace(coloured, coloured + ', colour = "#123456"') if coloured else text
    colours = {tile.symbol: tile.look.colour for tile in level_from(text, "@>").tiles}
    assert colours["k"] == colours["D"] != colours["r"] == colours["R"]
    assert (colours["k"] == "#123456") == bool(coloured)
