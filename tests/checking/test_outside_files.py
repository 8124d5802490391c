"""A named file outside the project is shown only if it is what it should be."""

import json
import os

import pytest

import mapkit
from mapkit.tasks.load import Loader
from mapkit_editor.model.storage import open_document
from tests.amazeing.mazes import CONFIG, WITH_LOOP
from tests.support import text_of

PRIVATE = [
    b"my diary\nzebra crossing\n",
    b"TOKEN=zebra\nWIDTH=zebra\nHEIGHT=2\nEXIT=zebra\n",
    b"ABCD\n1234\n\nzebra\n",
    b'{"zebra": "zebra", "type": "zebra"}',
    b'zebra = "zebra"\n',
    b'version = "zebra"\n',
    b"[zebra]\n[zebra]\n",
    b"<zebra>zebra</zebra>",
]
private = pytest.mark.parametrize("content", PRIVATE)


def configuration(write, output):
    return write("project/config.txt", text_of(CONFIG).replace("maze.txt", output).encode())


@private
@pytest.mark.parametrize("output", ["../notes.txt", "link.txt"])
def test_an_output_that_is_no_maze(cli, write, content, output):
    notes, config = write("notes.txt", content), configuration(write, output)
    os.symlink(os.path.abspath(notes), "project/link.txt")
    for style in ("text", "concise", "json", "github"):
        result = cli("validate", config, "--format", style)
        assert result.status == 1
        assert "outside the project" in result.out
        assert "zebra" not in result.out + result.err
    (finding,) = mapkit.validate(config).companion.findings
    assert (finding.cells, finding.fix, "zebra" in repr(finding)) == ((), None, False)


def test_the_editor_opens_an_outside_output_only_if_it_is_a_maze(write):
    config = str(configuration(write, "../out.txt"))
    write("out.txt", WITH_LOOP)
    assert open_document(Loader(), config).level().grid.width == 4
    write("out.txt", PRIVATE[0])
    with pytest.raises(mapkit.MapkitError, match="is a configuration"):
        open_document(Loader(), config)


def test_a_maze_outside_and_any_output_inside_are_shown(cli, write):
    write("maze.txt", WITH_LOOP)
    assert (
        "error[not-perfect]: a perfect" in cli("validate", configuration(write, "../maze.txt")).out
    )
    write("project/notes.txt", PRIVATE[0])
    assert "zebra" in cli("validate", configuration(write, "notes.txt")).out


@private
def test_a_texture_or_sprite_that_is_no_image(cli, write, content):
    write("notes.xpm", content)
    elements = "".join(f"{side} ../notes.xpm\n" for side in ("NO", "SO", "WE", "EA"))
    scene = write("project/a.cub", f"{elements}F 1,2,3\nC 1,2,3\n\n111\n1N1\n111\n".encode())
    write(
        "project/mapkit.toml", b'[so_long]\nsprites = ".."\nsprite-files = { wall = "notes.xpm" }\n'
    )
    level = write("project/a.ber", "11111/1PCE1/11111/")
    checked = cli("validate", scene, "--set", "check-textures")
    for result in (checked, cli("export", level, "-o", "a.png")):
        assert "not an XPM image" in result.out + result.err
        assert "zebra" not in result.out + result.err


@private
def test_a_tileset_that_is_none(cli, write, content):
    write("notes.txt", content)
    layer = {"type": "tilelayer", "width": 1, "height": 1, "data": [1]}
    document = {"orientation": "orthogonal", "width": 1, "height": 1, "layers": [layer]}
    document |= {"tilewidth": 8, "tileheight": 8}
    document["tilesets"] = [{"firstgid": 1, "source": "../notes.txt"}]
    result = cli("validate", write("project/a.tmj", json.dumps(document).encode()))
    assert "its tileset ../notes.txt" in result.out
    assert "zebra" not in result.out + result.err


def extending(cli, write, name, content):
    write(name, content)
    write("project/mapkit.toml", f'extends = "../{name}"\n'.encode())
    result = cli("validate", write("project/a.ber", "11111/1PCE1/11111/"))
    assert result.status == 2
    return result.out + result.err


@private
def test_a_base_that_is_no_settings_file(cli, write, content):
    said = extending(cli, write, "notes.toml", content)
    assert "outside the project" in said
    assert "zebra" not in said


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("base.toml", b"[so_long]\nzebra = 1\n"),
        ("mapkit.toml", b"zebra = 1\n"),
        ("project/base.toml", b"zebra = 1\n"),
    ],
)
def test_a_mistake_in_real_settings_is_shown(cli, write, name, content):
    assert "zebra" in extending(cli, write, name, content)
