"""Setting a declared game's tiles from the editor, and declaring a game, with no window."""

import os
from pathlib import Path

import pytest
from PIL import Image

import mapkit
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.tiles import ROLE_MEANINGS, Role, SpriteSheet
from mapkit.tasks.load import Loader
from mapkit_editor.model import storage
from mapkit_editor.model.configuring import drop_sprites
from mapkit_editor.model.paint_state import paint_table
from mapkit_editor.model.problems import check_level
from mapkit_editor.model.session import Session
from mapkit_editor.model.tile_settings import TileSettings, declare_game, unknown_symbols
from tests.editing.support import BOXES, rows_of, use

TABLE = """# My game
[games.dungeon]
extension = ".dun"  # short for dungeon

[games.dungeon.tiles]
"#" = { name = "wall", is = "solid" }   # stone
"." = { name = "floor", is = "floor" }
"@" = { name = "hero", is = "player" }
# The way on
"k" = { name = "key", is = "key", colour = "#C33", count = "..1" }
"D" = { name = "gate", is = "door", key = "key" }

[dungeon]  # options
strict = false
"""
CONFIG = Path("mapkit.toml")


@pytest.fixture
def start(write):
    sessions = []

    def start(table=TABLE, name="a.dun", rows="#####/#@kD#/#####"):
        if table:
            CONFIG.write_bytes(table.encode())
        sessions.append(Session(Loader(mixed=True)))
        sessions[-1].start_with([str(write(name, rows))])
        return sessions[-1]

    yield start
    for session in sessions:
        session.shut(keep_work=False)


def form(session, of, **typed):
    settings = TileSettings(session, session.current, of)
    for name, text in typed.items():
        settings.fields[name].text = text
    return settings


def tile(session, symbol):
    return session.current.document.tiles.named(symbol)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_change_rewrites_only_what_differs_and_shows_at_once(start, newline):
    session = start(TABLE.replace("\n", newline))
    use(session.current, "brush", (1, 2), tile="#")
    form(session, "#", name='old "oak"', colour="#102030").keep()
    form(session, "k", count="").keep()
    expected = TABLE.replace(
        '"wall", is = "solid"', r'"old \"oak\"", is = "solid", colour = "#102030"'
    )
    expected = expected.replace(', count = "..1"', "")
    assert CONFIG.read_bytes().decode() == expected.replace("\n", newline)
    assert (tile(session, "#").name, tile(session, "#").look.colour) == ('old "oak"', "#102030")
    assert session.current.document.modified
    session.current.document.undo()
    assert rows_of(session.current) == "#####/#@kD#/#####"


@pytest.mark.parametrize(
    "tiles",
    [
        'tiles."x" = { is = "deadly", colour = "#111111" }  # ouch\n{rest:tiles.}',
        'tiles.x.is = "deadly"  # ouch\ntiles.x.colour = "#111111"\n{rest:tiles.}',
        '[games.g.tiles]\n{rest:}\n[games.g.tiles.x]\nis = "deadly"  # ouch\ncolour = "#111111"',
        '[g]\n[games.g.tiles]\nx = { is = "deadly", colour = "#111111" }  # ouch\n{rest:}',
        'tiles = { x = { is = "deadly", colour = "#111111" }, "." = { is = "floor" }, '
        '"@" = { is = "player" } }  # ouch',
    ],
)
def test_each_way_of_typing_the_tiles_can_be_changed_and_added_to(start, tiles):
    for prefix in ("tiles.", ""):
        rest = f'{prefix}"." = {{ is = "floor" }}\n{prefix}"@" = {{ is = "player" }}'
        tiles = tiles.replace(f"{{rest:{prefix}}}", rest)
    session = start(f'[games.g]\nextension = ".dun"\n{tiles}\n', rows="@.x")
    form(session, "x", role="patrol", heading="left", colour="").keep()
    form(session, None, symbol='"', name="coin", role="collect").keep()
    assert (tile(session, "x").roles, tile(session, '"').name) == (("patrol",), "coin")
    assert "# ouch" in CONFIG.read_text()
    assert "#111111" not in CONFIG.read_text()
    assert form(session, "x").fields["heading"].text == "left"


def test_every_role_is_offered_with_its_meaning_and_can_be_kept(start):
    assert set(ROLE_MEANINGS) == set(Role.__args__) - {"outside"}
    session = start()
    settings = form(session, None)
    assert {*ROLE_MEANINGS} - {*settings.fields["role"].choices} == {"platform", "ladder"}
    for symbol, role in zip("xyz", ("door", "patrol", "exit"), strict=True):
        settings = form(session, None, symbol=symbol, role=role)
        assert settings.meaning == ROLE_MEANINGS[role]
        assert settings.applies("key") == (role == "door")
        settings.keep()
        assert session.current.paint_state.tile.roles == (role,)
    form(session, "D", role="solid").keep()
    assert '"D" = { name = "gate", is = "solid" }' in CONFIG.read_text()


@pytest.mark.parametrize(
    ("keys", "new_roles"),
    [
        ("", ["ice", "teleport", "one-way", "breakable"]),
        ("jump = { up = 1, across = 2 }", ["platform", "ladder"]),
    ],
)
def test_each_role_that_is_offered_suits_the_game(start, keys, new_roles):
    session = start(TABLE.replace("# short for dungeon", f"\n{keys}"))
    offered = form(session, None).fields["role"].choices
    assert list(offered[-len(new_roles) :]) == new_roles
    for symbol, role in zip("abcdefghijlmnopq", offered, strict=False):
        settings = form(session, None, symbol=symbol, name=f"new {role}", role=role, heading="left")
        settings.keep()
        assert session.current.document.tiles.named(symbol).roles == (role,)
        has_heading = role in ("patrol", "one-way")
        assert settings.applies("heading") == has_heading
        assert session.current.document.tiles.named(symbol).heading == (
            "a" if has_heading else None
        )


@pytest.mark.parametrize(
    ("symbol", "typed", "reason"),
    [
        (".", {"role": "solid"}, 'a game needs a tile with is = "floor"'),
        ("k", {"role": "collect"}, "there is no key 'key'"),
        ("#", {"colour": "red"}, "'colour': it must be a colour such as"),
        ("#", {"count": "many"}, "it must be a count"),
        (None, {"symbol": "#"}, "'#' is already the tile 'wall'"),
        (None, {"symbol": "ab"}, "one printable character"),
        (None, {}, "type the symbol"),
    ],
)
def test_what_the_table_would_refuse_is_refused_and_nothing_is_written(
    start, symbol, typed, reason
):
    with pytest.raises(MapkitError, match=reason):
        form(start(), symbol, **typed).keep()
    assert CONFIG.read_text() == TABLE


def test_a_picture_that_cannot_be_read_is_refused(start, write):
    settings = form(start(), "#")
    settings.sprite = os.path.abspath(write("wall.jpg", b"junk"))
    with pytest.raises(MapkitError, match="cannot be read as an image"):
        settings.keep()
    assert CONFIG.read_text() == TABLE


def test_what_names_a_tile_follows_its_new_name(start):
    Image.new("RGB", (8, 8), "#010203").save("k.png")
    more = 'sprite-files = { key = "k.png" }\n[[games.dungeon.distance]]\n'
    session = start(f'{TABLE}{more}between = ["hero", "key"]\nmore-than = 0\n')
    form(session, "k", name="red key").keep()
    text = CONFIG.read_text()
    assert 'key = "red key"' in text
    assert '["hero", "red key"]' in text
    assert session.current.skin.cell(ord("k"), 8).getpixel((4, 4)) == (1, 2, 3)


def test_a_square_an_image_and_the_drawing_each_take_the_tile_s_place(start):
    os.mkdir("art")
    Image.frombytes("RGB", (2, 1), b"\1\1\1\2\2\2").save("art/sheet.png")
    Image.new("RGB", (8, 8), "#030303").save("art/wall.bmp")
    table = TABLE.replace('"#"', '"0"') + 'sprite-files = { wall = "art/wall.bmp" }\n'
    session = start(table, "maps/a.dun", "0@0")

    def colours():
        return {colour for _, colour in session.current.skin.cell(ord("0"), 16).getcolors()}

    settings = form(session, "0")
    settings.sheet, settings.sprite = SpriteSheet(os.path.abspath("art/sheet.png"), 1), 1
    settings.keep()
    assert 'sheet = { image = "art/sheet.png", size = 1 }' in CONFIG.read_text()
    assert colours() == {(2, 2, 2)}
    (settings := form(session, "0")).use_drawing()
    settings.keep()
    assert len(colours()) > 1
    (settings := form(session, "0")).sprite = 0
    settings.keep()
    assert colours() == {(1, 1, 1)}
    drop_sprites(session.current)
    assert not session.current.skin.own
    (settings := form(session, "0")).sprite = os.path.abspath("art/wall.bmp")
    settings.keep()
    assert 'is = "solid", sprite = "art/wall.bmp" }   # stone' in CONFIG.read_text()
    assert colours() == {(3, 3, 3)}


@pytest.mark.parametrize("name", ["a.xsb", "a.txt"])
def test_a_preset_becomes_a_game_of_the_user_s_own_with_its_maps_and_settings(start, write, name):
    table = '[sokoban]\nstrict = true\n[[files]]\nmatch = "*.txt"\ngame = "sokoban"\n'
    session = start(table, name, BOXES.encode())
    other = session.current
    session.open(str(write("b.sok", BOXES.encode())))
    session.show(other)
    settings = form(session, " ", colour="#102030")
    assert "'my-sokoban'" in settings.destination
    settings.keep()
    form(session, "$", name="crate").keep()
    assert [space.document.game.name for space in session.spaces] == ["my-sokoban"] * 2
    file = Loader().load(name)
    assert (file.game.name, file.game.title, file.settings.strict) == (
        "my-sokoban",
        "Sokoban",
        True,
    )
    assert len([*file.level.tiles]) == 7, "'-' and '_' still spell the floor"
    assert file.level.tiles.named("$").name == "crate"
    assert storage.contents(other.document) == BOXES.encode()


def test_a_preset_s_map_that_was_known_by_its_content_gets_a_block(start):
    form(start("", "a.txt", BOXES.encode()), "$", name="crate").keep()
    assert Loader().load("a.txt").game.name == "my-sokoban"


def test_a_file_that_is_extended_is_left_alone(start, write):
    write("base.toml", TABLE.encode())
    form(start('extends = "base.toml"\n'), "#", name="tree").keep()
    assert Path("base.toml").read_text() == TABLE
    assert [tile.name for tile in Loader().load("a.dun").level.tiles][:2] == ["tree", "floor"]


def test_a_tile_from_a_built_in_game_keeps_its_count(start):
    session = start('[games.g]\nlike = "so_long"\nextension = ".dun"\n', rows="11111/1P0E1/11111")
    form(session, "C", name="coin").keep()
    assert [finding.rule for finding in mapkit.validate("a.dun").findings] == ["missing-piece"]


def test_a_built_in_game_s_tiles_cannot_be_set(start):
    with pytest.raises(MapkitError, match="fixed by its rules"):
        form(start("", "a.ber", "11111/1PCE1/11111"), "1")


@pytest.mark.parametrize("symbol", ["~", "\u2660"])
def test_an_unknown_symbol_becomes_a_tile_where_it_stands(start, symbol):
    session = start(rows=f"#####/#@{symbol}.#/#####")
    document = session.current.document

    def unknown():
        counts = [document.codes.tobytes().count(code) for code in range(256)]
        return list(unknown_symbols(document, counts).values())

    assert unknown() == [symbol]
    form(session, symbol, name="water", role="deadly").keep()
    assert unknown() == []
    assert document.tiles.by_code[document.codes[1, 2]].name == "water"
    assert not document.modified


WORLD = """[games.world]
extension = ".csv"
separator = ","
[games.world.tiles]
"" = { name = "hole", is = "floor" }
"-1" = { name = "air", is = "floor" }
"0..LAST" = { name = "ground", is = "solid", colour = "#111111" }  # the terrain
"""


@pytest.mark.parametrize("last", ["20", "900"])
def test_one_number_of_a_range_gets_a_line_and_the_map_and_its_history_stay(start, last):
    table = WORLD.replace("LAST", last)
    session = start(table, "a.csv", "12,13,14/-1,-1,12")
    document = session.current.document
    use(session.current, "brush", (1, 0), tile="14")
    form(session, "12", name="tree", role="deadly", colour="").keep()
    assert CONFIG.read_text() == table + '"12" = { name = "tree", is = "deadly" }\n'
    assert [tile(session, word).roles for word in ("12", "13")] == [("deadly",), ("solid",)]
    assert storage.contents(document) == b"12,13,14\n14,-1,12"
    document.undo()
    assert storage.contents(document) == b"12,13,14\n-1,-1,12"


def test_the_empty_cell_s_tile_can_be_set_and_a_word_added(start):
    session = start(WORLD.replace("LAST", "20"), "a.csv", "12,,14/-1,-1,12")
    form(session, "", name="pit").keep()
    form(session, None, symbol="boss", role="deadly").keep()
    assert (tile(session, "").name, session.current.paint_state.tile.symbol) == ("pit", "boss")


def test_a_square_that_the_map_does_not_use_yet_is_added_under_its_number(start):
    Image.frombytes("L", (40, 1), bytes(range(40))).save("sheet.png")
    session = start(WORLD.replace("LAST", "900"), "a.csv", "12,13/-1,-1")
    settings = form(session, None, role="solid")
    settings.use_square(SpriteSheet(os.path.abspath("sheet.png"), 1), 30)
    settings.keep()
    assert '"30" = { name = "solid", is = "solid" }' in CONFIG.read_text()
    use(session.current, "brush", (1, 0))
    assert storage.contents(session.current.document) == b"12,13\n30,-1"


def test_a_header_and_the_border_follow_a_new_name(start):
    keys = 'header = ["{hero.row} {hero.column}"]\nenclosed = "border"\nin-border = "hero"\n'
    table = TABLE.replace("extension", f"{keys}extension")
    form(start(table, rows="1 1/#####/#@kD#/#####"), "@", name="elf").keep()
    assert CONFIG.read_text() == table.replace("hero", "elf")


GRID = "WWWWWWW/W..h..W/W.WWW.W/W....qW/WWWWWWW"


@pytest.mark.parametrize("ending", ["txt", "lvl"])
@pytest.mark.parametrize("table", ["", TABLE])
def test_a_game_is_declared_for_a_map_and_those_beside_it(start, write, ending, table):
    os.mkdir(".git")
    session = start(table, "a.ber", "11111/1PCE1/11111")
    first, second = (
        write(f"maps/1.{ending}", GRID),
        write(f"maps/2.{ending}", GRID.replace("q", "z")),
    )
    with pytest.raises(storage.UndeclaredGameError):
        session.open(str(first))
    proposal = storage.proposal_for(str(first))
    assert CONFIG.exists() == bool(table)
    declare_game(session, str(first), proposal.text)
    assert CONFIG.read_text() == f"{table or 'version = 1' + chr(10)}\n{proposal.text}\n"
    assert rows_of(session.current) == GRID
    assert mapkit.validate(second).valid


def test_a_map_that_only_resembles_a_known_game_is_offered_its_own(start, write):
    session = start("", "a.txt", "11111111/1P00K001/100D00E1/11111111")
    space = session.current
    assert space.document.game.name == "so_long"
    use(space, "brush", (1, 2), tile="1")
    space.notice.actions["Declare a game in mapkit.toml"]()
    assert space.document.game is Loader().load("a.txt").game
    assert tile(session, "K").symbol == "K"
    assert rows_of(space) == "11111111/1P10K001/100D00E1/11111111"
    assert space.document.modified
    session.open(str(write("other/b.map", "11111/1PCE1/11111")))
    assert session.current.document.guessed
    assert session.current.notice is None


def test_no_game_is_offered_for_prose(start, write):
    with pytest.raises(LoadError) as error:
        start().open(str(write("notes.txt", b"Buy milk.\nThen fix the second level.\n")))
    assert not isinstance(error.value, storage.UndeclaredGameError)


def test_painting_on_ice_keeps_a_heading_and_never_changes_the_teleport(start):
    lines = """i = { is = "ice" }
l = { is = "one-way", heading = "left" }
r = { is = "one-way", heading = "right" }
R = { is = ["one-way", "ice"], heading = "right" }
t = { is = "teleport" }
T = { is = ["teleport", "ice"] }
"""
    tiles = start(TABLE.replace("# The way on\n", lines)).current.document.tiles
    painted = [paint_table(tiles, tiles.named(symbol))[ord("i")] for symbol in "lrt"]
    assert bytes(painted) == b"lRt"


ICY = TABLE.replace("# The way on", '"~" = { is = "ice" }')


@pytest.mark.parametrize("role", ["player", "collect", "key", "exit", "one-way", "breakable"])
def test_a_piece_is_put_on_ice_and_taken_off_it(start, role):
    session = start(ICY)
    form(session, None, symbol="x", role=role, **{"on-ice": "on"}).keep()
    assert (tile(session, "x").roles, form(session, "x").fields["name"].text) == (
        (role, "ice"),
        role,
    )
    assert [form(session, "x").fields[name].text for name in ("role", "on-ice")] == [role, "on"]
    form(session, "x", **{"on-ice": "off"}).keep()
    assert tile(session, "x").roles == (role,)


@pytest.mark.parametrize(
    ("table", "offered"),
    [
        (TABLE, []),
        (ICY, ["collect", "exit"]),
        (TABLE.replace("# short for dungeon", "\nslide = true"), ["exit"]),
    ],
)
def test_ice_is_offered_only_where_it_changes_play(start, table, offered):
    session, roles = start(table), ("floor", "solid", "ice", "teleport", "collect", "exit")
    forms = {role: form(session, None, role=role, **{"on-ice": "on"}) for role in roles}
    assert [role for role in roles if forms[role].applies("on-ice")] == offered
    assert [role for role in roles if forms[role].roles != [role]] == offered


def test_a_tile_with_no_heading_starts_with_that_of_its_symbol(start):
    session = start(TABLE.replace("# The way on", '"<" = { name = "unknown", is = "floor" }'))
    form(session, "<", role="one-way").keep()
    form(session, "v", role="patrol").keep()
    form(session, ">", role="patrol", heading="up").keep()
    assert [form(session, each).fields["heading"].text for each in "<v>"] == ["left", "down", "up"]


@pytest.mark.parametrize("loses_key", [True, False])
@pytest.mark.parametrize("key", ['short-rows = "solid"', 'enclosed = "border"'])
def test_after_a_change_of_the_table_the_checks_agree_with_validate(start, key, loses_key):
    tables = [TABLE, TABLE.replace("# short for dungeon", f"\n{key}")]
    session = start(tables[loses_key], rows="######/#@kD../#....#/#####/")
    document = session.current.document
    use(session.current, "brush", (2, 2), tile="#")
    use(session.current, "brush", (2, 3), tile="#")
    document.undo()
    document.undo()
    CONFIG.write_text(tables[not loses_key])
    session.current.watch_disk(session.loader)
    for step in (document.commit, document.redo, document.undo, document.redo, document.redo):
        step()
        Path("saved.dun").write_bytes(storage.contents(document))
        shown = [each.finding.rule for each in check_level(document.level(), ()).problems]
        assert sorted(shown) == sorted(f.rule for f in mapkit.validate("saved.dun").findings)
    assert rows_of(session.current).split("/")[2] == "#.##.#"
