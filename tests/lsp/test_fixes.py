"""Quick fixes, formatting, and allowing a fault in mapkit.toml."""

from pathlib import Path

import pytest
from pygls.uris import to_fs_path

from mapkit.core.parts import samples_of
from mapkit.formats.level_io import map_bytes
from mapkit.games import BUILT_IN
from mapkit.tasks.fix import fix_file
from mapkit.tasks.load import Loader
from mapkit.tasks.validate import validate_file
from tests.lsp.editor import applied, codes, span
from tests.support import text_of

pytestmark = pytest.mark.asyncio

ENEMY = "111111/1PCEX1/111111/"


def titled(actions, start):
    (action,) = [action for action in actions if action.title.startswith(start)]
    return action


async def test_a_repair_is_the_smallest_edit_and_is_not_preferred(editor):
    await editor.type("a.ber", "1111111/1P01CE1/1111111/")
    assert await editor.actions("a.ber", 0) == []
    (action,) = await editor.actions("a.ber", 1)
    ((edit,),) = action.edit.changes.values()
    assert (span(edit.range), edit.new_text, action.is_preferred) == ((1, 3, 1, 4), "0", False)
    assert codes(action.diagnostics) == ["unreachable"]
    assert await editor.apply(action) == []


async def test_a_large_map_is_offered_safe_fixes_and_no_repairs(editor):
    rows = ["1" * 400, f"1PcE?{'0' * 394}1", *[f"1{'0' * 398}1"] * 300, "1" * 400]
    assert codes(await editor.type("a.ber", text="\n".join(rows))) == [
        "letter-case",
        "unknown-tile",
    ]
    actions = await editor.actions("a.ber", 1, ["quickfix"])
    assert [action.title for action in actions] == ["Fix: capitalised 1 letter"]


async def test_the_fix_of_the_finding_at_the_cursor_comes_first(editor):
    await editor.type("a.ber", "1111111/1Pc0?E1 /1111111/")
    for character, rule in ((2, "letter-case"), (4, "unknown-tile"), (7, "whitespace")):
        first, *_ = await editor.actions("a.ber", 1, character=character)
        assert codes(first.diagnostics) == [rule]


async def test_a_hint_names_the_option_and_no_flag(editor):
    (found,) = await editor.type("a.ber", ENEMY)
    assert found.message.endswith("say so with the option 'enemies' in mapkit.toml")


async def test_fix_all_and_formatting_make_only_the_safe_fixes(editor):
    await editor.type("a.ber", "1111111 /1pE1C01/1111111//")
    tidy = text_of("1111111/1PE1C01/1111111/")
    assert await editor.formatted("a.ber") == tidy
    (action,) = await editor.actions("a.ber", 2, only=["source.fixAll"])
    assert codes(await editor.apply(action)) == ["unreachable"]
    assert editor.texts["a.ber"] == tidy


async def test_every_sample_gets_the_fixes_that_the_command_line_makes(editor):
    fixed = 0
    for game in (game for game in BUILT_IN if game.samples and game.extensions):
        for rule, sample in samples_of(game).bad.items():
            name, data = f"{game.name}-{rule}{game.extension}", sample.text.encode()
            if sample.options or rule in ("encoding", "line-endings", "final-newline"):
                continue
            shown = await editor.type(name, text=sample.text)
            verdict = validate_file(Loader(), name, data)
            safe = fix_file(verdict.file, Loader(), repair=False, final_newline=None)
            assert await editor.formatted(name) == map_bytes(safe.after).decode(), name
            for each, finding in zip(shown, verdict.report.findings, strict=True):
                if finding.fix and finding.rule == rule:
                    actions = await editor.actions(name, each.range.start.line, ["quickfix"])
                    action = next(a for a in actions if a.diagnostics[0].message == each.message)
                    after = await editor.apply(action)
                    assert each.message not in [left.message for left in after], name
                    fixed += 1
                    break
    assert fixed > 50


async def test_a_fix_in_one_of_several_levels_keeps_the_buffers_line_ends(editor):
    good, open_wall = "#####\r\n#@$.#\r\n#####\r\n", "#####\r\n#@$.#\r\n#?  #\r\n#####\r\n"
    await editor.type("a.xsb", text=f"{good}\r\n; two\r\n{open_wall}")
    await editor.apply((await editor.actions("a.xsb", 7))[0])
    assert editor.texts["a.xsb"] == f"{good}\r\n; two\r\n{open_wall.replace('?', ' ')}"


async def test_a_file_of_another_game_is_not_fixed(editor):
    assert await editor.type("a.ber", "#####/#@$.# /#####/")
    assert await editor.formatted("a.ber") == editor.texts["a.ber"]
    assert not [
        a
        for line in range(3)
        for a in await editor.actions("a.ber", line)
        if "Allow" not in a.title
    ]


async def test_allowing_edits_the_settings_and_keeps_their_unsaved_text(editor, write):
    write("mapkit.toml", "# saved\n")
    await editor.type("maps/a.ber", ENEMY)
    await editor.type("mapkit.toml", "# typed\n[so_long]  # mine\nstrict = false\n")
    allow = titled(await editor.actions("maps/a.ber", 1), "Allow")
    assert allow.title == 'Allow: set enemies = "X" in mapkit.toml'
    await editor.apply(allow)
    assert (
        editor.texts["mapkit.toml"] == '# typed\n[so_long]  # mine\nstrict = false\nenemies = "X"\n'
    )
    await editor.shows("maps/a.ber")
    assert Path("mapkit.toml").read_text() == "# saved\n"


async def test_allowing_changes_the_block_that_decides(editor, write):
    write("mapkit.toml", '[[files]]\nmatch = "a.ber"\nset = { enemies = "K" }')
    await editor.type("a.ber", ENEMY)
    await editor.apply(titled(await editor.actions("a.ber", 1), "Allow"))
    assert "[so_long]" not in editor.texts["mapkit.toml"]
    await editor.shows("a.ber")


async def test_allowing_makes_the_settings_if_the_client_can(start_server, write):
    editor, unable = await start_server(), await start_server("emacs@v29.1")
    await unable.type("a.ber", ENEMY)
    assert not any("Allow" in action.title for action in await unable.actions("a.ber", 1))
    await editor.type("a.ber", ENEMY)
    create, fill = titled(await editor.actions("a.ber", 1), "Allow").edit.document_changes
    assert (create.kind, Path(to_fs_path(create.uri))) == ("create", Path("mapkit.toml").absolute())
    write("mapkit.toml", applied("", fill.edits).encode())
    await editor.shows("a.ber")
