"""What the server reports, and about which files."""

import shutil
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

import mapkit
from tests.lsp.editor import codes, declared, span, until, uri_of
from tests.support import EXAMPLES, text_of

pytestmark = pytest.mark.asyncio

GOOD, CUT_OFF, ENEMY = "11111/1PCE1/11111/", "1111111/1PE1C01/1111111/", "111111/1PCEX1/111111/"


async def test_findings_follow_the_unsaved_text(editor, write):
    write("a.ber", GOOD)
    assert await editor.type("a.ber") == []
    (found,) = await editor.type("a.ber", CUT_OFF)
    assert (found.code, found.source, span(found.range)) == ("unreachable", "mapkit", (1, 4, 1, 5))
    assert found.severity == types.DiagnosticSeverity.Error
    assert found.message.endswith("\nhelp: open the wall at 2:4")
    editor.close("a.ber")
    await editor.shows("a.ber")
    assert editor.capabilities.text_document_sync.change == types.TextDocumentSyncKind.Full


async def test_the_broken_examples_get_the_findings_of_validate(editor):
    shutil.copytree(EXAMPLES / "broken", "maps")
    settings = Path("maps/mapkit.toml")
    lines = settings.read_text().split("\n")
    settings.write_text("\n".join(line for line in lines if not line.startswith("expect")))
    paths = [path for path in Path("maps").iterdir() if path.suffix not in (".txt", ".toml")]
    assert len(paths) > 30
    for path in paths:
        shown = await editor.type(str(path), text=path.read_bytes().decode(errors="replace"))
        findings = mapkit.validate(path).findings
        assert codes(shown) == [finding.rule for finding in findings] != [], path
        for each, finding in zip(shown, findings, strict=True):
            assert each.range.start.line == (finding.line or 1) - 1


async def test_the_other_places_of_a_finding_are_related_to_it(editor):
    (found,) = await editor.type("a.ber", "11111111/1PE1C0C1/11111111/")
    assert [span(each.location.range) for each in found.related_information] == [(1, 6, 1, 7)]


@pytest.mark.parametrize(("units", "start"), [("utf-8", 7), ("utf-16", 4), ("utf-32", 3)])
async def test_columns_are_counted_in_the_clients_units(start_server, write, units, start):
    write("mapkit.toml", declared("", "#", "é", "😀", "E"))
    editor = await start_server(units=units)
    shown = await editor.type("a.g", "######/#é😀?E#/######/")
    assert (shown[0].code, span(shown[0].range)) == ("unknown-tile", (1, start, 1, start + 1))
    assert "Exit 'E'" in await editor.hover("a.g", 1, start + 1)
    assert (1, "😀", "function") in await editor.tokens("a.g")
    await editor.apply((await editor.actions("a.g", 1))[0])
    assert editor.texts["a.g"] == text_of("######/#é😀éE#/######/")


async def test_a_form_feed_ends_no_line(editor):
    await editor.type("a.ber", GOOD)
    shown = await editor.type("a.ber", "1111111/1P\f0C01/10?0E01/1111111/")
    assert [place.location.range.start.line for place in shown[0].related_information] == [2]


@pytest.mark.parametrize(
    ("saved", "rule"),
    [
        (b"\xef\xbb\xbf11111\n1PCE1\n11111\n", "encoding"),
        (text_of(GOOD).encode("utf-16"), "encoding"),
        (b"11111\r\n1PCE1\r\n11111\r\n", "line-endings"),
    ],
)
async def test_how_a_file_is_saved_is_judged_on_disk_and_gets_no_fix(editor, write, saved, rule):
    write("a.ber", saved)
    assert codes(await editor.type("a.ber", GOOD)) == [rule]
    assert await editor.actions("a.ber", 0) == []
    assert await editor.formatted("a.ber") == text_of(GOOD)
    write("a.ber", GOOD)
    await editor.shows("a.ber")


async def test_the_editors_own_line_ends_and_bom_are_no_findings(editor, write):
    write("a.ber", GOOD)
    assert await editor.type("a.ber", text="\ufeff11111\r\n1PCE1\r\n11111\r\n") == []
    (found,) = await editor.type("a.ber", text="\ufeff11011\r\n1PCE1\r\n11111\r\n")
    assert span(found.range) == (0, 3, 0, 4)


async def test_the_last_newline_is_judged_on_disk(editor, write):
    maze = (EXAMPLES / "amazeing/board.maze").read_text()
    write("a.maze", maze.rstrip().encode())
    (found,) = await editor.type("a.maze", text=maze)
    assert found.code == "final-newline"
    assert await editor.actions("a.maze", found.range.start.line) == []
    write("a.maze", maze.encode())
    assert await editor.type("a.maze", text=maze.rstrip()) == []


async def test_findings_follow_the_settings_as_they_are_made_changed_and_typed(editor, write):
    assert codes(await editor.type("maps/a.ber", ENEMY)) == ["unknown-tile"]
    write("base.toml", '[so_long]\nenemies = "X"')
    write("mapkit.toml", 'extends = "base.toml"')
    await editor.shows("maps/a.ber")
    await until(lambda: types.WORKSPACE_SEMANTIC_TOKENS_REFRESH in editor.refreshes)
    write("base.toml", "")
    await editor.shows("maps/a.ber", "unknown-tile")
    await editor.type("mapkit.toml", 'ignore = ["unknown-tile"]')
    await editor.shows("maps/a.ber")
    editor.close("mapkit.toml")
    await editor.shows("maps/a.ber", "unknown-tile")


async def test_a_map_under_broken_settings_is_not_called_valid(editor, write):
    write("mapkit.toml", "strikt = true\n[games.g]\nlike = 'so_long'\nextension = '.g'")
    (found,) = await editor.type("a.ber", GOOD)
    assert found.message.startswith("the map was not checked: mapkit.toml: ")
    assert "strikt" in found.message
    assert codes(await editor.type("a.g", GOOD)) == ["unreadable"]
    assert await editor.type("main.c", "int main;") == []
    write("mapkit.toml", "strict = true\n")
    await editor.shows("a.ber")


async def test_a_mistake_in_the_settings_stands_on_its_line(editor, write):
    write("mapkit.toml", "")
    (found,) = await editor.type("mapkit.toml", '# enemis\n[so_long]\nenemis = "X"\n')
    assert span(found.range) == (2, 0, 2, 6)
    assert found.message.startswith("[so_long]: unknown option 'enemis'; did you mean 'enemies'?")
    write("base.toml", "\n\nstrict = 3")
    (found,) = await editor.type("mapkit.toml", '\nextends = "base.toml"\n')
    assert (found.range.start.line, "base.toml" in found.message) == (1, True)
    write("base.toml", "")
    await editor.shows("mapkit.toml")


async def test_a_map_that_fails_as_expected_shows_no_error(editor, write):
    write("mapkit.toml", '[[files]]\nmatch = "bad.ber"\nexpect = "unreachable"')
    assert await editor.type("bad.ber", CUT_OFF) == []
    assert await editor.actions("bad.ber", 1) == []
    assert (await editor.lenses("bad.ber"))[0].command.title == "Broken as expected"
    assert codes(await editor.type("bad.ber", GOOD)) == ["expect"]


async def test_a_configuration_is_checked_with_its_maze(editor):
    shutil.copytree(EXAMPLES / "amazeing", ".", dirs_exist_ok=True)
    config, maze = Path("config.txt").read_text(), Path("maze.txt").read_text()
    assert await editor.type("config.txt") == await editor.type("maze.txt") == []
    (found,) = await editor.type("config.txt", text=config.replace("HEIGHT=", "HEIGHT=1"))
    assert (found.code, found.message[:9]) == ("config-mismatch", "maze.txt:")
    assert config.split("\n")[found.range.start.line].startswith("OUTPUT_FILE")
    await editor.shows("maze.txt", "config-mismatch")
    await editor.type("config.txt", text=config)
    await editor.shows("maze.txt")
    shown = await editor.type("maze.txt", text="0" + maze[1:])
    assert shown
    await editor.shows("config.txt", *codes(shown))


UNRELATED = {
    "window.txt": "WIDTH=800\nHEIGHT=600\n",
    "render.txt": "WIDTH=800\nHEIGHT=600\nOUTPUT_FILE=out.png\n",
    "linker.txt": "ENTRY=main\nEXIT=0\nWIDTH=32\n",
    "numbers.txt": "1234\n5678\n9012\n",
    "colours.txt": "ff00aa\n12ab3c\nc0ffee\n",
    "requirements.txt": "numpy==2.0\npillow\n",
    "notes.txt": "Check the exit.\n",
    "empty.txt": "",
    "binary.txt": "\0\1\2",
    "main.c": text_of(GOOD),
    "package.json": "{}",
    "pyproject.toml": "[project]\n",
    "vendor/a.ber": "hello",
}


async def test_other_files_get_no_answer_but_silence(start_server, write):
    write("mapkit.toml", b'exclude = ["vendor/"]')
    editor = await start_server(options={"checked": True})
    for name, text in UNRELATED.items():
        assert await editor.type(name, text=text) == [], name
        assert await editor.tokens(name) == await editor.lenses(name) == []
        assert await editor.actions(name, 0) == []
        assert await editor.hover(name, 0, 0) is await editor.picture(name) is None
        assert await editor.formatted(name) == text
    await editor.type("a.ber", GOOD)
    await until(lambda: editor.announced)
    assert editor.announced == [uri_of("a.ber")]


async def test_a_maze_is_still_checked_when_an_edit_makes_it_doubtful(editor):
    maze = (EXAMPLES / "amazeing/maze.txt").read_text()
    rows = maze.partition("\n\n")[0]
    assert await editor.type("doubtful.txt", text=rows) == []
    await editor.type("maze.txt", text=maze)
    assert await editor.type("maze.txt", text=rows) != []
    assert editor.announced == []


async def test_a_huge_or_binary_map_gets_one_finding(editor):
    assert codes(await editor.type("a.ber", text="\0\1\2" * 1000)) == ["unreadable"]
    assert codes(await editor.type("a.ber", text="1" * 5000 + "\n1" * 5000)) == ["too-large"]
    assert codes(await editor.type("a.ber", text="1\ud800")) != []
    assert await editor.type("a.ber", GOOD) == []


async def test_a_binary_file_gets_one_finding_though_the_editor_hides_its_nul_bytes(editor, write):
    write("a.cub", b"\x7fELF\2\1\0\0abc\0def")
    assert codes(await editor.type("a.cub", text="\x7fELF\2\1\n\nabc\ndef")) == ["unreadable"]
    assert "unreadable" not in codes(await editor.type("a.cub", "111/1N1/111/"))


async def test_half_a_configuration_is_checked_if_it_is_surely_one(editor):
    assert codes(await editor.type("a.txt", "WIDTH=9/HEIGHT=9/ENTRY=0,0/")) == ["bad-config"]


async def test_only_a_thousand_findings_are_shown(editor):
    shown = await editor.type("a.xsb", "#####/#@$ #/#####//" * 1005)
    assert (len(shown), shown[-1].code) == (1001, "too-many")
    assert shown[-1].message.startswith("5 more findings")


GATED = """
import os, sys, time
from mapkit.lsp import checking
validate = checking.validate_file
def gated(loader, path, data, **keywords):
    with open("checks", "a") as log:
        print(len(data), file=log)
    while not os.path.exists("go"):
        time.sleep(0.01)
    return validate(loader, path, data, **keywords)
checking.validate_file = gated
from mapkit.cli import main
main()
"""


async def test_typing_during_a_check_queues_only_the_newest_text(start_server):
    editor = await start_server(command=[sys.executable, "-c", GATED])
    texts = [text_of(f"{'1' * (n + 5)}/1PCE{'0' * n}1/{'1' * (n + 5)}/") for n in range(20)]
    editor.send("a.ber", text_of(CUT_OFF))
    await until(Path("checks").exists)
    document = types.TextDocumentIdentifier(uri_of("a.ber"))
    stale = editor.client.text_document_hover(types.HoverParams(document, types.Position(1, 1)))
    for text in texts:
        editor.send("a.ber", text)
    assert await editor.hover("not-open.ber", 0, 0) is None  # the server is not stalled
    Path("go").touch()
    await until(lambda: editor.published and stale.done())
    assert [(each.version, list(each.diagnostics)) for each in editor.published] == [(21, [])]
    assert stale.exception().code == JsonRpcContentModified.CODE
    assert Path("checks").read_text().split() == [str(len(CUT_OFF)), str(len(texts[-1]))]
