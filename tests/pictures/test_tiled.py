"""Tiled maps, in and out, with the real Tiled where it matters."""

import base64
import gzip
import json
import os
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mapkit
from mapkit.core.parts import samples_of
from mapkit.formats.tiled import documents, patches
from mapkit.render.skin import Skin
from tests.pictures.tiled_programs import run_tiled
from tests.support import every_game, good_level, level_of

ROOM = "1111111/1P0C001/10110E1/1111111"
ROWS = tuple(ROOM.split("/"))


@pytest.fixture
def tmj(cli, write):
    """Changes an exported map, and returns its path."""
    cli("export", write("a.ber", ROOM), "-o", "a.tmj")

    def changed(change):
        document = json.loads(Path("a.tmj").read_text())
        change(document)
        return write("changed.tmj", json.dumps(document).encode())

    return changed


@every_game
@pytest.mark.parametrize(("ours", "theirs"), [("a.tmx", "b.tmj"), ("a.tmj", "b.tmx")])
def test_round_trip_through_tiled(cli, write, game, ours, theirs):
    original = write(f"map{game.extension}", samples_of(game).good.text)
    assert cli("export", original, "-o", ours).status == 0
    run_tiled("tiled", "--export-map", "json" if theirs.endswith("j") else "tmx", ours, theirs)
    assert cli("validate", theirs, "--strict").status == 0
    assert cli("export", theirs, "-o", f"back{original.suffix}").status == 0
    assert mapkit.load(f"back{original.suffix}").rows == mapkit.load(original).rows


@every_game
def test_tiled_draws_our_file(cli, write, game):
    cli("export", write("map", samples_of(game).good.text), "-o", "a.tmx", "--tile-size", 16)
    run_tiled("tmxrasterizer", "a.tmx", "drawn.png")
    level, drawn = good_level(game), Image.open("drawn.png").convert("RGB")
    for index, code in enumerate(level.grid.cells):
        y, x = (16 * part for part in divmod(index, level.grid.width))
        assert drawn.crop((x, y, x + 16, y + 16)).tobytes() == Skin(level).cell(code, 16).tobytes()


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
@pytest.mark.parametrize("infinite", [False, True])
def test_encodings_as_tiled_saves_them(tmj, compression, infinite):
    zstd = pytest.importorskip("backports.zstd") if compression == "zstd" else None
    pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}.get(
        compression
    ) or zstd.compress

    def encode(document):
        layer = document["layers"][0]
        data = base64.b64encode(pack(np.array(layer["data"], "<u4").tobytes())).decode()
        layer.update(encoding="base64", compression=compression, data=data)
        document["infinite"] = infinite

    ours = tmj(encode)
    run_tiled("tiled", "--export-map", "tmx", ours, "theirs.tmx")
    assert 'encoding="base64"' in Path("theirs.tmx").read_text()
    assert mapkit.load(ours).rows == mapkit.load("theirs.tmx").rows == ROWS


def test_an_external_tileset(tmj, write):
    def move_out(document):
        tileset = document["tilesets"][0]
        first = tileset.pop("firstgid")
        write("set.tsj", json.dumps(tileset | {"type": "tileset"}).encode())
        run_tiled("tiled", "--export-tileset", "tsx", "set.tsj", "set.tsx")
        document["tilesets"] = [{"firstgid": first, "source": "set.tsx"}]

    run_tiled("tiled", "--export-map", "tmx", tmj(move_out), "theirs.tmx")
    assert mapkit.load("theirs.tmx").rows == ROWS
    os.remove("set.tsx")
    assert "set.tsx" in mapkit.validate("theirs.tmx").findings[0].message


def test_a_map_made_in_tiled_with_layers_flips_objects_and_xml_tiles(write):
    def layer(*ids):
        tiles = "".join(f'<tile gid="{id}"/>' if id else "<tile/>" for id in ids)
        return f'<layer width="3" height="1"><data>{tiles}</data></layer>'

    text = f"""<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1"><tile id="0" class="Wall"/><tile id="1" class="floor"/></tileset>
      <tileset firstgid="9"><tile id="0" type="exit"/><tile id="1" type="player"/></tileset>
      {layer(0x80000001, 2, 2)}<group>{layer(0, 9, 0)}</group>
      <objectgroup><object gid="10" x="16" y="8"/></objectgroup></map>"""
    loaded = mapkit.load(write("a.tmx", text.encode()))
    assert (loaded.game, loaded.rows) == ("so_long", ("1EP",))


def test_options_and_unknown_tiles_survive(cli, write):
    cli("export", write("a.ber", "11111111/1PCEX<é1/11111111"), "--set", "enemies=X", "-o", "a.tmx")
    assert mapkit.load("a.tmx").rows[1] == "1PCEX<é1"
    assert mapkit.validate("a.tmx").findings[0].cells == ((2, 6), (2, 7))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda d: d.update(orientation="isometric"), "isometric"),
        (lambda d: d["tilesets"][0].pop("tiles"), "no class is set"),
        (lambda d: d["tilesets"][0]["tiles"][0].update(type="wal"), "did you mean 'wall'"),
        (lambda d: d["layers"][0]["data"].pop(), "28 tiles"),
        (lambda d: d["layers"].clear(), "no visible layer"),
        (lambda d: d.pop("layers"), "lacks 'layers'"),
        (lambda d: d.update(width=10**6, height=10**6), "16,777,216"),
        (lambda d: d["properties"][0].update(value="2"), "newer mapkit"),
    ],
)
def test_what_cannot_be_a_level_is_refused_with_the_reason(cli, tmj, change, reason):
    result = cli("validate", tmj(change))
    assert result.status == 2
    assert reason in result.out


@pytest.mark.parametrize(
    ("module", "limit", "reason"),
    [(patches, "MAX_LAYER_CELLS", "cells in all"), (documents, "MAX_ELEMENTS", "elements")],
)
def test_too_much_is_refused_before_a_layer_is_unpacked(tmj, monkeypatch, module, limit, reason):
    path = tmj(lambda d: d["layers"][0].update(data="damaged"))
    monkeypatch.setattr(module, limit, 10)
    (finding,) = mapkit.validate(path).findings
    assert (finding.rule, reason in finding.message) == ("too-large", True)


def test_a_large_layer_is_read_whole(cli, write):
    rows = ["".join(row) for row in np.random.default_rng(0).choice(list("10CEP"), (300, 301))]
    cli("export", write("a.ber", "/".join(rows)), "-o", "a.tmx")
    assert list(mapkit.load("a.tmx").rows) == rows


def test_a_json_file_is_a_tiled_map_when_named_and_is_not_searched_for(cli, write):
    assert cli("export", write("maps/a.ber", ROOM), "-o", "maps/b.json").status == 0
    run_tiled("tiled", "--export-map", "json", "maps/b.json", "maps/c.JSON")
    assert mapkit.load("maps/b.json").rows == mapkit.load("maps/c.JSON").rows == ROWS
    assert len(json.loads(cli("validate", "maps", "--format", "json").out)["files"]) == 1


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'{"name": "x", "type": "module"}', "it is JSON, but not a Tiled map"),
        (b"[1, 2]", "it is JSON, but not a Tiled map"),
        (b'{"type": "tileset"}', "it is a Tiled tileset, but not a Tiled map"),
        (b"<svg/>", "it is XML, but not a Tiled map"),
        (b"111\n", "it is not a Tiled map"),
        (b"", "it is not a Tiled map"),
    ],
)
def test_other_files_are_told_from_a_tiled_map(cli, write, content, reason):
    result = cli("validate", write("a.json", content))
    assert (result.status, reason in result.out) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("extension", [".tmx", ".tmj"])
@pytest.mark.parametrize("name", [b"caf\xe9", b"a\x01b", b"a:b", "é <&>".encode()])
def test_any_file_name_gives_a_map_whose_tileset_tiled_finds(cli, write, name, extension):
    out = os.fsdecode(name) + extension
    assert cli("export", write("a.ber", ROOM), "-o", out).status == 0
    assert mapkit.load(out).rows == ROWS
    os.rename(out, f"plain{extension}")  # Tiled itself opens only names in UTF-8
    run_tiled("tmxrasterizer", f"plain{extension}", "drawn.png")
    wall = Image.open("drawn.png").convert("RGB").crop((0, 0, 32, 32))
    assert wall.tobytes() == Skin(level_of(ROOM)).cell(ord("1"), 32).tobytes()


def test_two_maps_of_one_name_keep_their_own_tilesets(cli, write):
    result = cli("export", write("a.ber", ROOM), "-o", "s.tmx")
    assert result.out == "Wrote s.tmx and its tileset, s.tmx.tiles.png\n"
    before = Path("s.tmx.tiles.png").read_bytes()
    assert cli("export", write("a.2048", "2 . . ./" * 4), "-o", "s.tmj").status == 0
    assert Path("s.tmx.tiles.png").read_bytes() == before


def test_fix_is_not_offered_for_a_tiled_map(cli, write):
    cli("export", write("a.ber", "111111/1PE1C1/111111"), "-o", "a.tmx")
    assert "mapkit fix" in cli("validate", "a.ber").out
    assert "mapkit fix" not in cli("validate", "a.tmx").out


def test_the_wrong_game_is_told_the_maps_own(cli, write):
    cli("export", write("a.ber", ROOM), "-o", "a.tmx")
    assert "made for so_long, not for copa" in cli("validate", "a.tmx", "--game", "copa").out
