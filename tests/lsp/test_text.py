"""Edits, and places in TOML, without a server."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapkit.config.document import read_documents
from mapkit.core.errors import LoadError
from mapkit.formats.toml import BlamedError
from mapkit.formats.toml_places import blamed_span
from mapkit.games import BUILT_IN
from mapkit.lsp.buffer import Buffer
from mapkit.lsp.edits import edits_to
from tests.lsp.editor import applied, span

LINES = st.lists(st.text("10é😀\f", max_size=3), min_size=1, max_size=7)


@given(
    LINES,
    LINES,
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-16", "utf-32"]),
    st.booleans(),
)
def test_edits_give_the_new_lines_and_keep_the_last_newline(old, new, newline, units, is_ended):
    end = newline if is_ended or not old[-1] else ""
    typed = newline.join(old) + end
    edits = edits_to(Buffer("", "a.ber", typed, 1, units), "\n".join([*new, ""]).encode())
    assert applied(typed, edits, units) == (newline if newline in typed else "\n").join(new) + end


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("111\n1P1\n111\n", [((1, 1, 1, 2), "P")]),
        ("111\n111\n", [((1, 0, 2, 0), "")]),
        ("111\n101\n", [((1, 3, 2, 3), "")]),
        ("#\n111\n101\n1x1\n", [((0, 0, 0, 0), "#\n"), ((2, 1, 2, 2), "x")]),
    ],
)
def test_edits_are_small(new, expected):
    edits = edits_to(Buffer("", "a.ber", "111\n101\n111\n"), new.encode())
    assert [(span(edit.range), edit.new_text) for edit in edits] == expected


def test_a_lone_carriage_return_gets_no_edit():
    assert edits_to(Buffer("", "a.ber", "111\r1p1\n"), b"111\n1P1\n") == []


def test_a_buffer_has_the_size_limit_of_a_file():
    with pytest.raises(LoadError, match="64 MiB"):
        Buffer("", "a.ber", "1" * (65 << 20)).data()


@pytest.mark.parametrize(
    "marked",
    [
        "strict = true\n«strikt» = true",
        "# version\n«version» = 2",
        'strict = true\n«extends» = "nowhere.toml"',
        "\n[«so_lung»]",
        "[cub3d]\nstrict = true\n[so_long]\n«strict» = 1",
        '[cub3d]\nsubject = «"older"»',
        'so_long.enemies = "X"\nso_long.«foes» = "X"',
        'ignore = [\n  "whitespace", # "nope"\n  «"nope"»,\n]',
        '[[files]]\nmatch = "a"\nexpect = "valid"\n[[files]]\nmatch = "b"\nexpect = «"never"»',
        '[[files]]\nmatch = "a"\n[[«files»]]\ngame = "cub3d"',
        '[[files]]\nmatch = "a"\n[[files]]\nmatch = "b"\nset = { enemies = "X", «foes» = 1 }',
        '[[files]]\nmatch = "a"\n[[files]]\nmatch = "b"\n[files.set]\n«foes» = 1',
        '[games.a]\nlike = "so_long"\n[games.b]\nlike = «"nothing"»',
        '[games.a.tiles]\n"#" = { is = "solid" }\n"[" = { is = "floor" }\n"=" = { is = «"flor"» }',
        'exclude = """\nstrict = 1"""\n«strict» = 1',
        """[games.a.tiles]\n"'" = { «role» = "floor" }""",
        "strict = true\nignore = «yes»\n",
        "strict = true\n«[so_long»\n",
        '«ignore = [ "a",»\n',
    ],
)
def test_a_mistake_in_the_settings_is_placed(tmp_path, marked):
    text, path = re.sub("[«»]", "", marked), str(tmp_path / "mapkit.toml")
    with pytest.raises(BlamedError) as raised:
        read_documents(path, BUILT_IN, {path: text.encode()})
    (line, start), (_, stop) = blamed_span(text, raised.value.places[1:], raised.value.cause)
    lines = text.split("\n")
    typed = lines[line - 1]
    lines[line - 1] = f"{typed[: start - 1]}«{typed[start - 1 : stop - 1]}»{typed[stop - 1 :]}"
    assert "\n".join(lines) == marked, raised.value
