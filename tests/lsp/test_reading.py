"""Colours, hover, cub3D's header, the outline, lenses and the picture."""

import base64
import io
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from PIL import Image
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from tests.lsp.editor import applied, declared, span, until, uri_of
from tests.support import EXAMPLES, HAS_X11, need

pytestmark = pytest.mark.asyncio

WINDING = "11111/1P1C1/10101/100E1/11111/"
LEVELS = (
    "; First/#####/#@$.#/#####//; Second/######/#@$ .#/######//; Third/#####/#@$.#/#@  #/#####/"
)
SCENE = (
    "NO ./textures/north.xpm\nSO ./textures/gone.xpm\nWE \n  F 255, 0,51\nC #ffffff\n\n"
    " 111\n1101 // hall\n1N1\n111\n"
)


async def test_tiles_are_coloured_by_what_they_do(editor):
    await editor.type("a.ber", "111111/1P0CE1 // note/1?1/111111/".replace("//", "#"))
    tokens = await editor.tokens("a.ber")
    assert [text for line, text, _ in tokens if line in (1, 2)] == [*"1P0CE1", "1", "1"]
    assert len({kind for line, _, kind in tokens if line == 1}) == 5
    assert {kind for *_, kind in tokens} <= {each.value for each in types.SemanticTokenTypes}
    last = types.Range(types.Position(3, 0), types.Position(3, 6))
    assert await editor.tokens("a.ber", range=last) == [(3, "111111", "keyword")]


async def test_a_large_map_is_coloured_in_parts(editor):
    await editor.type("a.ber", text=("1" * 1000 + "\n") * 1000)
    assert len(await editor.tokens("a.ber")) == 100
    end = types.Range(types.Position(990, 0), types.Position(1000, 0))
    assert len(await editor.tokens("a.ber", range=end)) == 10


async def test_hover_gives_the_tile_its_place_and_its_walking_distance(editor):
    await editor.type("a.ber", WINDING)
    assert await editor.hover("a.ber", 1, 3) == (
        "Collectible 'C'.\nRow 2, column 4 (x = 3, y = 1).\nIt is 6 steps from the start."
    )
    assert await editor.hover("a.ber", 1, 2) == "Wall '1'.\nRow 2, column 3 (x = 2, y = 1)."
    assert await editor.hover("a.ber", 1, 5) is await editor.hover("a.ber", 5, 0) is None
    await editor.type("a.ber", WINDING.replace("10101", "10111"))
    assert "cannot be reached" in await editor.hover("a.ber", 1, 3)
    await editor.type("a.ber", WINDING.replace("P", "0"))
    assert "start" not in await editor.hover("a.ber", 1, 3)


async def test_a_mazes_cell_shows_its_walls(editor):
    await editor.type("a.maze", "D3/D6//0,0/0,1/ESW/")
    assert await editor.hover("a.maze", 1, 0) == (
        "```text\nWalled north south west 'D'.\n+---+\n|    \n+---+\n"
        "Row 2, column 1 (x = 0, y = 1).\nIt is 3 steps from the start.\n```"
    )
    assert [kind for *_, kind in await editor.tokens("a.maze")] == ["string", "comment"] * 2


async def test_cells_that_are_words_or_literals_are_found(editor, write):
    write("mapkit.toml", declared('separator = ","', "1", "0", "20", "30"))
    assert await editor.type("a.g", "1,1,1,1,1/1,20, 0,30,1/1,1,1,1,1/") == []
    words = [text for line, text, _ in await editor.tokens("a.g") if line == 1]
    assert words == ["1", "20", "0", "30", "1"]
    assert "2 steps" in await editor.hover("a.g", 1, 9)
    assert await editor.hover("a.g", 1, 5) is None


async def test_a_scene_has_swatches_and_links(editor, write):
    texture = write("textures/north.xpm", "")
    await editor.type("a.cub", text=SCENE)
    (swatch,) = await editor.ask("documentColor", "a.cub")
    assert (span(swatch.range), swatch.color) == ((3, 4, 3, 13), types.Color(1.0, 0.0, 0.2, 1.0))
    picked = types.Color(0.0, 0.5, 1.0, 1.0)
    (spelling,) = await editor.ask("colorPresentation", "a.cub", color=picked, range=swatch.range)
    assert "\n  F 0,128,255\n" in applied(SCENE, [spelling.text_edit])
    (link,) = await editor.ask("documentLink", "a.cub")
    assert (span(link.range), Path(to_fs_path(link.target))) == ((0, 3, 0, 23), texture.absolute())
    assert "Row 3, column 2" in await editor.hover("a.cub", 8, 1)
    assert await editor.hover("a.cub", 7, 6) is await editor.hover("a.cub", 0, 1) is None


async def test_a_scene_completes_identifiers_and_paths(editor, write):
    for name in ("mapkit.toml", "textures/north.xpm", "textures/notes.md", "textures/old/a.xpm"):
        write(name, "")
    await editor.type("maps/a.cub", text=SCENE)

    async def offered(line, character):
        items = await editor.ask(
            "completion", "maps/a.cub", position=types.Position(line, character)
        )
        return {item.label: applied(SCENE, [item.text_edit]).split("\n")[line] for item in items}

    assert await offered(5, 0) == {"EA": "EA "}
    assert await offered(2, 3) == {"textures/": "WE textures/"}
    assert await offered(1, 22) == {
        "north.xpm": "SO ./textures/north.xpm",
        "old/": "SO ./textures/old/",
    }
    assert await offered(3, 4) == await offered(8, 0) == await offered(8, 2) == {}


async def test_a_texture_that_appears_is_noticed(editor):
    shutil.copytree(EXAMPLES / "cub3d", ".", dirs_exist_ok=True)
    Path("mapkit.toml").write_text("[cub3d]\ncheck-textures = true")
    Path("textures").rename("away")
    assert await editor.type("courtyard.cub") != []
    Path("away").rename("textures")
    await editor.shows("courtyard.cub")


async def test_several_levels_have_an_outline_and_lenses(editor):
    await editor.type("a.xsb", LEVELS)
    outline = await editor.ask("documentSymbol", "a.xsb")
    assert [each.name for each in outline] == [
        "Level 1: First",
        "Level 2: Second",
        "Level 3: Third",
    ]
    assert [each.selection_range.start.line for each in outline] == [1, 6, 11]
    lenses = [(lens.range.start.line, lens.command.title) for lens in await editor.lenses("a.xsb")]
    assert lenses == [
        *((1, title) for title in ("Valid · shortest route: 1 move", "Open in mapkit", "Play")),
        *((6, title) for title in ("Valid · shortest route: 2 moves", "Open in mapkit", "Play")),
        *((11, title) for title in ("Invalid: 1 error", "Open in mapkit")),
    ]
    commands = [lens.command for lens in await editor.lenses("a.xsb") if lens.command.command]
    assert [each.arguments[1] for each in commands] == [1, 1, 2, 2, 3]
    assert "Row 1, column 1" in await editor.hover("a.xsb", 6, 0)


UNPROVEN = """
from types import SimpleNamespace
from mapkit.tasks import solve
solve.find_route = lambda *_: SimpleNamespace(steps="DDDD", optimal=False)
from mapkit.cli import main
main()
"""


async def test_a_route_that_is_not_proven_is_not_called_shortest(start_server):
    editor = await start_server(command=[sys.executable, "-c", UNPROVEN])
    await editor.type("a.ber", WINDING)
    assert (await editor.lenses("a.ber"))[0].command.title.endswith("· best route found: 4 moves")


async def test_a_lens_copes_with_games_that_have_no_route(editor):
    for name in ("cub3d/courtyard.cub", "2048/opening.2048"):
        await editor.type(str(EXAMPLES / name))
        assert (await editor.lenses(str(EXAMPLES / name)))[0].command.title == "Valid"
    await editor.type(name := str(EXAMPLES / "copa/bare-maze.copa"))
    assert "placed at random" in (await editor.lenses(name))[0].command.title


async def run(editor, command, *arguments):
    params = types.ExecuteCommandParams(command, list(arguments))
    await editor.client.workspace_execute_command_async(params)


async def test_commands_start_only_on_an_open_and_saved_map(editor, write):
    write("closed.ber", WINDING)
    await editor.type("notes.md", "hello")
    await editor.type("a.ber", WINDING)
    for name, level in (("closed.ber", 1), ("notes.md", 1), ("a.ber", 2), ("a.ber", "--help")):
        with pytest.raises(JsonRpcException):
            await run(editor, "mapkit.edit", uri_of(name), level)
    write("a.ber", WINDING.replace("C", "0"))
    await run(editor, "mapkit.edit", uri_of("a.ber"), 1)
    await until(lambda: editor.client.messages)
    assert [each.message[:16] for each in editor.client.messages] == ["Save a.ber first"]


async def test_commands_wait_for_the_settings_to_be_saved(editor, write):
    write("mapkit.toml", "")
    await editor.type("mapkit.toml", '[so_long]\nenemies = "X"')
    assert await editor.type(str(write("a.ber", "111111/1PCEX1/111111/"))) == []
    await run(editor, "mapkit.play", uri_of("a.ber"), 1)
    await until(lambda: editor.client.messages)
    assert editor.client.messages[0].message.startswith("Save mapkit.toml first")


@pytest.mark.skipif(not HAS_X11, reason="only X11 can be without a display")
async def test_a_command_that_fails_says_why_and_runs_no_code_of_the_project(editor, write):
    await editor.type(str(write("maps/a.ber", WINDING)))
    write("maps/typer.py", "open('ran', 'w')")
    await run(editor, "mapkit.edit", uri_of("maps/a.ber"), 1)
    await until(lambda: editor.client.messages)
    assert "display" in editor.client.messages[0].message
    assert not Path("maps/ran").exists()


async def test_the_play_lens_opens_a_window_on_its_level(display, xvfb, start_server, write):
    need("xdotool")
    editor = await start_server()
    await editor.type(str(write("a.xsb", LEVELS)))
    play = (await editor.lenses("a.xsb"))[5].command
    await run(editor, play.command, *play.arguments)
    search = ["xdotool", "search", "--sync", "--name", "a.xsb|Second"]
    title = subprocess.check_output([*search, "getwindowname"], text=True, timeout=60)
    subprocess.run([*search, "windowkill"], check=True)
    assert "Second" in title


async def test_the_picture_is_of_the_unsaved_level_at_a_line(editor):
    def size_of(picture):
        return Image.open(io.BytesIO(base64.b64decode(picture.png))).size

    await editor.type("a.xsb", LEVELS)
    first, second = await editor.picture("a.xsb"), await editor.picture("a.xsb", line=7)
    assert (second.title, second.verdict) == ("a.xsb · Level 2: Second", "Valid")
    assert [3 * width / height for width, height in map(size_of, (first, second))] == [5, 6]
    await editor.type("a.ber", text=("1" * 3000 + "\n") * 30)
    wide = await editor.picture("a.ber")
    assert (size_of(wide)[0], wide.verdict[:7]) == (1024, "Invalid")
    await editor.type("a.ber", "")
    assert await editor.picture("a.ber") is None


async def test_a_configuration_shows_its_maze_but_no_other_file_outside_the_project(editor, write):
    shutil.copytree(EXAMPLES / "amazeing", "project")
    write("project/mapkit.toml", "")
    await editor.type("project/config.txt")
    picture = await editor.picture("project/config.txt", line=3)
    assert (picture.title, picture.verdict) == ("maze.txt", "Valid")
    write("pin.txt", "1234/5678/")
    config = editor.texts["project/config.txt"].replace("=maze.txt", "=../pin.txt")
    assert await editor.type("project/config.txt", text=config) != []
    assert await editor.picture("project/config.txt") is None
