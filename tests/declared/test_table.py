"""Reading `[games.NAME]`: what it means, and how a mistake is refused."""

import pickle
from pathlib import Path

import pytest
from PIL import Image

import mapkit
from mapkit.formats.toml import parse_toml
from tests.declared.tables import findings, game_from, stored, toml
from tests.support import table

MANY = "".join(f'"{chr(0x4E00 + n)}" = {{ is = "floor" }}\n' for n in range(1000))
APART = 'distance = [{ between = ["player", "exit"], more-than = 2 }]'
LIKE = '[games.own]\nlike = "so_long"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (toml(keys="enclose = false"), "unknown key 'enclose'; did you mean 'enclosed'?"),
        (
            toml(keys='enclosed = "boarder"'),
            "'enclosed': unknown value 'boarder'; did you mean 'bo",
        ),
        (toml(keys="enclosed = true"), '\'enclosed\': it must be "border", "reach" or false'),
        (toml(tiles='x.is = "wall"'), "unknown role 'wall'; did you mean 'solid'?"),
        (toml(tiles='x.is = ["goal", "box"]'), "unknown role 'box'; did you mean 'push'?"),
        (toml(tiles='"\u2764\ufe0f".is = "collect"'), "but this is U+2764 and U+FE0F"),
        ('[games.own]\nlike = "sokoban"\ntiles."$".heading = "up"', "only for a tile that is a pa"),
        (toml(keys="size = 15"), "'size': it must be a width and a height"),
        (toml(keys='size = "9999x9999"'), "'size': a map has at most"),
        (toml(keys='short-rows = ["floor"]'), "'short-rows': it must be"),
        (toml(keys="header-lines = -1"), "'header-lines': it must be a whole number"),
        (toml(keys="header-lines = true"), "'header-lines': it must be a whole number"),
        (toml(keys='several-levels = "yes"'), "'several-levels': it must be true or false"),
        (toml(keys='comment = "#"'), "'comment': a row of the map may start with '#'"),
        (toml(keys='win = "reach-exits"'), "did you mean 'reach-exit'?"),
        (toml(keys="win = []"), "not an empty list"),
        (toml(keys='win = "cover-goals"'), "'win': it needs a tile with is = \"goal\""),
        (toml(keys="distance = 3"), "'distance': it must be blocks"),
        (toml(keys='distance = [{between = ["hero", "stair"], more-than = 1}]'), "mean 'stairs'?"),
        (toml(keys='distance = [{between = ["hero", "stairs"]}]'), "'more-than' must be given"),
        (toml(tiles='x = { is = "solidd" }'), "'x': 'is': unknown role 'solidd'; did you mean 'so"),
        (toml(tiles='x = { is = "exit", color = "#fff" }'), "did you mean 'colour'?"),
        (toml(tiles='x = { is = "exit", colour = "red" }'), "'colour': it must be a colour"),
        (
            toml(tiles='x = { is = "exit", count = "4..1" }'),
            "no number is at least 4 and at most 1",
        ),
        (toml(tiles='x = { is = "exit", count = "1-4" }'), "'count': it must be a count"),
        (toml(tiles='x = { is = "exit", count = "123456789" }'), "'count': it must be a count"),
        (toml(tiles='x = { is = "door" }'), "'x': 'key' must be given"),
        (toml("k", tiles='x = { is = "door", key = "kee" }'), "did you mean 'key'?"),
        (toml(tiles='x = { is = "patrol", heading = "rigth" }'), "did you mean 'right'?"),
        (toml(tiles='x = { is = "exit", heading = "up" }'), "only for a tile that is a patrol"),
        (toml(tiles='x = { is = ["solid", "exit"] }'), "cannot share a cell"),
        (toml(tiles='xy = { is = "exit" }'), "'xy': a tile is one printable character"),
        (toml(tiles='x = "wall"'), "'x': it must be a table"),
        (toml(tiles=MANY), "there are 1,005 tiles, but a game may have only 250"),
        (toml().replace('".own"', '"own"'), "'extension': it must be a dot and some letters"),
        (toml().replace('is = "floor"', 'is = "exit"'), 'needs a tile with is = "floor"'),
        (toml() + '[games.two]\nlike = "own"\nextension = ".own"', "already that of own"),
        ('[games.a]\nlike = "b"\n[games.b]\nlike = "a"', "makes a loop: a is like b is like a"),
        ('[games.a]\nlike = "a"', "makes a loop: a is like a"),
        ("".join(f'[games.g{n}]\nlike = "g{n + 1}"\n' for n in range(2000)), "more than 32"),
        ('[games.a]\nlike = "sokoben"', "'like': unknown game 'sokoben'; did you mean 'sokoban'?"),
        ('[games.a]\nlike = "copa"', "copa has rules that no table can say"),
        ('[games.Sokoban]\nlike = "pacman"', "'sokoban' is a built-in game"),
        ('[games.files]\nlike = "pacman"', "'files' is a key of this file"),
        ("[games]\nown = 1", "[games.own]: it must be a table"),
        ("games = 1", "'games' must be tables"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_refused_with_its_file_and_key(cli, text, words):
    result = cli("validate", stored(text, "@$>"))
    assert result.status == 2
    assert "mapkit.toml: " in result.out + result.err
    assert words in " ".join((result.out + result.err).split())


def test_like_adds_and_replaces_whatever_the_order_of_the_tables():
    text = '[games.two]\nlike = "own"\nextension = ".two"\nenclosed = "border"\n'
    text += 'tiles."$" = { is = "deadly" }\ntiles.x = { is = "floor" }\n' + toml()
    assert findings(text, "@$>") == []
    assert findings(text, "#####/#@$>#/##x##", "a.two")[0] == ("open-border", 3, 3)
    assert findings(text, "#####/#@$>#/#####", "a.two") == [("unreachable", 2, 4)]


def test_games_come_through_extends_and_can_be_added_to(write):
    write("shared/base.toml", toml().encode())
    text = 'extends = "shared/base.toml"\n'
    assert findings(text, "@$x>") == [("unknown-tile", 1, 3)]
    assert findings(text + '[games.own]\nlike = "own"\nother = "floor"', "@$x>") == []


def test_only_an_extension_that_a_table_names_picks_its_game():
    rows = "11111/1PCE1/11111"
    assert mapkit.load(stored(LIKE, rows, "a.ber")).game == "so_long"
    assert mapkit.load(stored(LIKE + 'extension = ".BER"', rows, "a.ber")).game == "own"
    block = '[[files]]\nmatch = "*.ber"\ngame = "own"'
    assert mapkit.load(stored(LIKE + block, rows, "a.ber")).game == "own"


def test_a_game_like_so_long_has_its_options():
    rows = "111111/1PECX1/111111"
    assert findings(LIKE, rows, "a.ber", game="own")[0] == ("unknown-tile", 2, 5)
    text = LIKE + '[own]\nenemies = "X"\nexit-blocks = true'
    assert findings(text, rows, "a.ber", game="own") == [("unreachable", 2, 4)]


@pytest.mark.parametrize(
    ("more", "rows", "found"),
    [
        ('tiles.b = { is = "patrol", heading = "up" }', "111111/1PCEb1/111111/", []),
        ('tiles.b = { is = "patrol", heading = "up" }', "111111/1PbCE1/111111", ["unwinnable"]),
        ('tiles.T = { is = "solid" }', "1T1111/1PTCE1/111111", ["unreachable"]),
        ('tiles.C = { is = "collect", count = "2" }', "11111/1PCE1/11111", ["missing-piece"]),
        ('tiles.Q = { is = "player" }', "111111/1QCEP1/111111", ["extra-piece"]),
        ("enclosed = false", "PCE", []),
        ('size = "6x3"', "11111/1PCE1/11111", ["wrong-size"]),
        ('comment = "#"', "# a note/11111/1PCE1/11111//", ["blank-line"]),
        ('short-rows = "solid"', "11111/1PCE1/111", []),
        (APART, "11111/1PCE1/11111", ["spawn-distance"]),
    ],
)  # fmt: skip
def test_a_table_changes_the_rules_of_the_game_that_it_is_like(more, rows, found):
    assert [rule for rule, *_ in findings(LIKE + more, rows, "a.ber", game="own")] == found


@pytest.mark.parametrize(
    "options", [{}, {"exit-blocks": True, "enemies": "XM", "several-exits": True}]
)
def test_like_so_long_gives_its_findings_on_the_whole_corpus(corpus, write, options):
    write("mapkit.toml", LIKE.encode())
    for row in table(corpus / "so_long.tsv"):
        path = write(Path("maps", row["file"]), (corpus / "so_long" / row["file"]).read_bytes())
        theirs, ours = (mapkit.validate(path, game=g, options=options) for g in ("so_long", "own"))
        assert (ours.valid, ours.findings) == (theirs.valid, theirs.findings), path


@pytest.mark.parametrize("name", ["sokoban", "pacman"])
def test_a_preset_can_be_copied(cli, name):
    text = cli("games", name, "--toml").out.replace(f"games.{name}", "games.own")
    assert game_from(text).fingerprint == game_from(f'[games.own]\nlike = "{name}"').fingerprint
    stored(text, "")
    assert parse_toml(cli("games", "own", "--toml").out) == parse_toml(text)
    assert "not declared in TOML" in cli("games", "copa", "--toml").err


def test_the_fingerprint_follows_play_and_not_looks():
    text = toml("kDrRb>")
    for old, new, differs in [
        ('"right"', '"left"', True),
        ('key = "red key"', 'key = "key"', True),
        ('is = "exit"', 'is = "collect"', True),
        ('"stairs"', '"ladder", colour = "#123456"', False),
        ('"red key"', '"ruby"', False),
    ]:
        changed = game_from(text.replace(old, new))
        assert (changed.fingerprint != game_from(text).fingerprint) == differs, new


def test_a_game_survives_pickling():
    game = game_from(LIKE + 'tiles."é" = { is = "deadly" }')
    assert pickle.loads(pickle.dumps(game)) is game


def test_a_sprite_is_found_from_the_table_s_folder(cli, write):
    write(
        "game/mapkit.toml", toml(">", tiles='g = { is = "collect", sprite = "art/g.png" }').encode()
    )
    path = write("game/maps/a.own", "@g>")
    assert "g.png" in cli("export", path, "-o", "a.png").err
    Path("game/art").mkdir()
    Image.new("RGB", (8, 8), "#010203").save("game/art/g.png")
    assert cli("export", path, "-o", "a.png", "--tile-size", "16").status == 0
    assert Image.open("a.png").convert("RGB").getpixel((24, 8)) == (1, 2, 3)


SOKOBAN = '[games.own]\nlike = "sokoban"\nextension = ".own"\n'


def tile_of(text, symbol):
    game = game_from(text)
    return game.tiles(game.configure()).named(symbol)


def test_an_entry_without_a_role_changes_the_inherited_tile():
    box = tile_of(SOKOBAN + 'tiles."$" = { colour = "#123456", count = "2" }', "$")
    assert (box.name, box.roles, box.look.colour, box.minimum) == ("box", ("push",), "#123456", 2)
    assert tile_of(SOKOBAN + 'tiles."$".is = "collect"', "$").name == "collect"


@pytest.mark.parametrize(
    ("counts", "row", "rules"),
    [
        ({"+": "0"}, " $.", ["missing-piece"]),
        ({"+": "0"}, "@@$.", ["extra-piece"]),
        ({"+": "..1"}, "@$.$+", ["extra-piece"]),
        ({"+": "1"}, " $.", ["missing-piece"]),
        ({"@": "..2", "+": "..2"}, " $.", ["missing-piece"]),
        ({"@": "..2"}, "@@$.", []),
        ({"@": "1", "+": "1"}, "@$+", []),
    ],
)
def test_a_count_on_one_player_tile_leaves_the_others_counted(counts, row, rules):
    text = SOKOBAN + "".join(f'tiles."{tile}".count = "{n}"\n' for tile, n in counts.items())
    wall = "#" * (len(row) + 2)
    assert [rule for rule, *_ in findings(text, f"{wall}/#{row}#/{wall}")] == rules


def test_no_count_lets_a_level_do_without_a_player():
    text = toml(">").replace('is = "player"', 'is = "player", count = "..2"')
    assert findings(text, "..>") == [("missing-piece", None, None)]
    assert findings(text, "@@>") == []
    assert findings(text, "@@@>") == [("extra-piece", 1, 3)]


@pytest.mark.parametrize(
    ("tiles", "symbol", "strongest"),
    [
        ('x = { is = "key", name = "Blue_Key" }', "x", "blue"),
        ('x.is = "key"\nX = { is = "door", name = "green door", key = "key" }', "x", "green"),
        ('x = { is = "key", name = "blue" }\nX = { is = "door", key = "blue" }', "X", "blue"),
        ('x = { is = "deadly", name = "deep water" }', "x", "blue"),
        ('x = { is = "key", name = "blue key", colour = "#f00" }', "x", "red"),
    ],
)
def test_a_name_suggests_a_colour(tiles, symbol, strongest):
    colour = bytes.fromhex(tile_of(toml(">", tiles=tiles), symbol).look.colour[1:])
    assert ("red", "green", "blue")[colour.index(max(colour))] == strongest


def test_a_key_of_no_colour_keeps_clear_of_the_others():
    text = toml("k>", tiles='y = { is = "key", name = "yellow key" }')
    assert tile_of(text, "k").look.colour != tile_of(text, "y").look.colour


def test_a_table_that_adds_to_another_is_printed_whole(cli):
    Path("base.toml").write_text(toml("$>"))
    adding = '[games.own]\nlike = "own"\ntiles."$".count = "2"\ntiles.x.is = "deadly"\n'
    Path("mapkit.toml").write_text(f'extends = "base.toml"\n{adding}')
    printed = cli("games", "own", "--toml").out
    assert (tile_of(printed, "gold").minimum, tile_of(printed, "x").roles) == (2, ("deadly",))
    assert sum("is = " in line and "{" in line for line in printed.splitlines()) == 6
