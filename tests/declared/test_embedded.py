"""Levels that stand as literals in source code and JSON."""

import ast
import json
import random
import re
from pathlib import Path

import pytest

import mapkit
from mapkit.core.parts import format_of
from mapkit.core.text import Text
from mapkit.formats.embedded.candidates import candidates_in
from mapkit.formats.level_io import level_text, map_bytes, read_level
from mapkit.formats.source_tokens import tokens
from mapkit.tasks.load import Loader
from tests.declared.storages import (
    LETTERS,
    NUMBERS,
    SKETCH,
    load,
    random_words,
    resized,
    saved_with,
    spelled,
    table,
    with_one_change,
    words_of,
    write,
)

EMBEDDED = "embedded = true"
AWKWARD = ("#", " ", '"', "\\", "\N{FULL BLOCK}")


def quoted(row):
    return json.dumps("".join(row), ensure_ascii=False)


def lines(spell, gap):
    return lambda words: gap.join(map(spell, words))


def items(template, spell=str):
    return lambda row: template.replace("%", ", ".join(map(spell, row)))


def char(word):
    return "'\\\\'" if word == "\\" else f"'{word}'"


def as_json(**options):
    return lambda words: json.dumps([[int(word) for word in row] for row in words], **options)


STRINGS, BLOCK = lines(quoted, ",\n    "), lines("".join, "\n    ")
BRACES, BRACKETS = lines(items("{%}"), ",\n    "), lines(items("[%]"), ",\n    ")
SOURCES = {
    "strings.py": (AWKWARD, "RED = (9, 0, 0)\nlevel: list[str] = [\n    %,\n]  # end\n", STRINGS),
    "tuples.py": (NUMBERS, "level = np.array((%))\n", lines(items("(%)"), ", ")),
    "block.py": (LETTERS, 'def f():\n    level = """\\\n    %\n    """\n', BLOCK),
    "flat.js": (NUMBERS, "const level = [\n    %\n]\n", lines(items("%"), ",\n    ")),
    "template.js": (LETTERS, "let a = `${b}`, level = `\n    %`.trim();\n", BLOCK),
    "joined.js": (AWKWARD, "x.level = %;", lines(lambda row: quoted([*row, "\n"]), " +\n  ")),
    "chars.c": (
        AWKWARD[:4],
        "#define A 3\nchar level[][9] = {%};\n",
        lines(items("{%}", char), ",\n"),
    ),
    "adjacent.c": (AWKWARD, "char *level =\n  %;\n", lines(lambda r: quoted([*r, "\n"]), "\n  ")),
    "aligned.c": (
        NUMBERS,
        "int level[] = {\n%\n};\n",
        lines(lambda row: ",".join(f"{word:>5}" for word in row), ",\n"),
    ),
    "raw.cpp": (LETTERS, 'auto level = R"map(\n    %\n)map";\n', BLOCK),
    "vector.cpp": (AWKWARD, "int main() { std::vector<string> level = {\n    % }; }\n", STRINGS),
    "jagged.cs": (
        NUMBERS,
        "int[][] level = new int[][] {\n%\n};\n",
        lines(items("new int[] { % }"), ",\n"),
    ),
    "collection.cs": (NUMBERS, "int[][] level =\n[\n    %\n];\n", BRACKETS),
    "verbatim.cs": (LETTERS, 'var level = @"\n    %";\n', BLOCK),
    "array.java": (NUMBERS, "class A {\n  int[][] level = {\n    %\n  };\n}\n", BRACES),
    "block.java": (LETTERS, 'class A {\n  String level = """\n    %\n    """;\n}\n', BLOCK),
    "table.lua": (NUMBERS, "-- {1}\nlocal level = {\n    %\n}\n", BRACES),
    "long.lua": (LETTERS, "level = [[\n    %\n]]\n", BLOCK),
    "strings.json": (AWKWARD, '{"a": [1, 2, 3], "level": [\n    %\n]}', STRINGS),
    "small.json": (NUMBERS, '{"level":%,"b":null}', as_json(separators=(",", ":"))),
    "tall.json": (NUMBERS, '{"level": %}\n', as_json(indent=2)),
    "wrapped.json": (LETTERS, '{"level": %}', lambda w: json.dumps([[[c] for c in r] for r in w])),
}


def found(keys, text, name, symbols=LETTERS):
    report = mapkit.validate(write(table(keys, symbols), text, name))
    return [(f.rule, f.level, f.line, f.column, f.end_column) for f in report.findings]


@pytest.mark.parametrize("name", SOURCES)
def test_an_edited_literal_is_as_its_author_would_have_typed_it(name):
    symbols, frame, typed = SOURCES[name]
    chance = random.Random(name)
    for _ in range(12):
        newline, mark = chance.choice(["\n", "\r\n"]), chance.choice(["", "\ufeff"])

        def text(words, newline=newline, mark=mark):
            return mark + frame.replace("%", typed(words)).replace("\n", newline)

        words = random_words(chance, symbols)
        file = load(table(EMBEDDED, symbols), text(words), f"map-{name}")
        assert [words_of(level) for level in file.levels] == [words]
        assert format_of(file.game).title(file.level) == "level"
        assert map_bytes(file) == text(words).encode()
        for change in (with_one_change, resized):
            new = change(chance, words, symbols)
            assert saved_with(file, new) == text(new)


@pytest.mark.parametrize("name", ["map.py", "map.json"])
def test_an_edited_file_parses_to_the_new_level_with_all_else_unchanged(name):
    chance = random.Random(name)
    for _ in range(20):
        levels = [random_words(chance, AWKWARD) for _ in range(3)]

        def data(levels):
            maps = [
                ["".join(row) for row in levels[0]],
                levels[1],
                "\n".join(map("".join, levels[2])),
            ]
            return {"speed": [1, 2, 3], "maps": maps, "title": 'a "#" b'}

        text = json.dumps(data(levels), indent=chance.choice([None, 1]))
        file = load(table(EMBEDDED, AWKWARD), text if "json" in name else repr(data(levels)), name)
        index = chance.randrange(3)
        levels[index] = chance.choice([with_one_change, resized])(chance, levels[index], AWKWARD)
        saved = saved_with(file.at(index + 1), levels[index])
        assert (json.loads if "json" in name else ast.literal_eval)(saved) == data(levels)


@pytest.mark.parametrize("ending", [".py", ".js", ".c", ".cpp", ".cs", ".java", ".lua", ".json"])
@pytest.mark.parametrize("symbols", [LETTERS, NUMBERS])
def test_generate_writes_the_language_of_its_file(ending, symbols, cli):
    write(table(EMBEDDED, symbols), "")
    assert cli("generate", "--seed", "1", "-o", f"map{ending}").status == 0
    assert mapkit.validate(f"map{ending}").findings == ()


def test_every_command_works_on_a_literal(cli):
    path = write(table(EMBEDDED), json.dumps({"a": spelled(SKETCH)}), "map.json")
    assert mapkit.solve(mapkit.load(path)).moves == "ddd"
    for command in ("solve", "stats", "fix", "play --moves ddd", "export -o out.png"):
        assert cli(*command.split(), path).status == 0, command
    assert cli("export", path, "-o", "map2.json").status == 0
    assert Path("map2.json").read_bytes() == Path(path).read_bytes()
    assert cli("export", path, "-o", "tiled.json").status == 0
    level = Loader().load(path).level
    assert Loader().load("tiled.json").level.grid == level.grid
    assert read_level(level_text(level).encode(), level.game, level.options).grid == level.grid


def test_findings_have_the_places_of_the_file():
    text = '{"a": ["###", "@.>", "###"], "b": ["###", "@\\u003f>",\n  "##"]}'
    assert found(EMBEDDED, text, "map.json") == [
        ("not-rectangular", 2, 2, 6, 6),
        ("unknown-tile", 2, 1, 45, 51),
    ]


def test_a_repair_touches_nothing_outside_the_literal(cli):
    text = "\ufeffx = 1  \r\na = [\r\n  '####',\r\n  '@?.>', # 2\r\n  '###'\r\n]\r\n\r\ny = 2"
    path = write(table(EMBEDDED, LETTERS), text, "map.py")
    assert cli("fix", "--repair", "--final-newline", path).status == 0
    assert Path(path).read_bytes().decode() == text.replace("?", ".").replace("'###'", "'####'")


def test_comments_stay_with_their_rows():
    text = 'a = [\n  "@.>", // 1\n  "...", // 2\n  "$$$", // 3\n  "###" // 4\n]'
    file = load(table(EMBEDDED, LETTERS), text, "map.js")
    taller = saved_with(file, ["@.>", "...", "$$$", "###", "..."])
    assert taller == text.replace('"###" // 4', '"###", // 4\n  "..."')
    assert saved_with(file, ["@.>", "...", "$$$"]) == text.replace(', // 3\n  "###" // 4', " // 3")


@pytest.mark.parametrize(
    "level",
    [
        '["#" * 3, "@.>", "#" * 3]',
        '[TOP, "@.>", "###"]',
        '["###", f"@{gap}>", "###"]',
        '[["#", "#", "#"], ["@", pick(), ">"], ["#", "#", "#"]]',
        '"###\\n@.>\\n###\\n" + more',
        'f"""\n#####\n@{a}>\n#####"""',
    ],
)
def test_a_computed_level_is_refused(level, cli):
    text = f'good = ["###", "@?>", "###"]\nbad = {level}\n'
    (finding,) = mapkit.validate(write(table(EMBEDDED, LETTERS), text, "map.py")).findings
    assert (finding.rule, finding.message[:30]) == ("unreadable", "line 2 computes a part of 'bad")
    assert cli("fix", "--repair", "map.py").status != 0
    assert Path("map.py").read_text() == text


def test_a_file_with_no_level_is_not_valid():
    text = 'steps = [[0, 1], [1, 0], [0, -1]]\nnames = ["one", "two", "six"]\ngrid = [[-1] * 9] * 9'
    assert found(EMBEDDED, text, "map.py", NUMBERS)[0][0] == "unreadable"


def numbers(*rows):
    return str([list(map(int, row.split())) for row in rows])


WALLED = ["XXXXXX", "X~~~~X", "X~p~~X", "X~~~~X", "XXXXXX"]
OPEN = ["~~~~~", "~oo~o", "o~~oo", "oo~~o", "ooo~~"]
ROOM = str(["@...>", *["....."] * 4])


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (EMBEDDED, 'maps = [["###", "@.>", "###"], ["XXX", "@~>", "XXX"]]'),
        (EMBEDDED, 'level1 = ["###", "@.>", "###"]\nlevel2 = ["XXX", "@~>", "XXX"]'),
        (EMBEDDED, 'level1 = ["###", "@.>", "###"]\nlevel2 = ["#~~~#", "@~~~>", "#####"]'),
        (EMBEDDED, f"room = {ROOM}\ncave = {WALLED}"),
        (EMBEDDED, f"room = {ROOM}\nlake = {OPEN}"),
        (EMBEDDED, f"room = {ROOM}\nshore = {[row + '..' for row in OPEN]}"),
        (EMBEDDED, f"room = {ROOM}\ncaves = [{list(map(list, WALLED))}]"),
        ('embedded = ["a", "b"]', f"a = {ROOM}\nb = [{numbers('1 2 3', '4 5 6', '7 8 9')}]"),
    ],
)
def test_what_looks_like_a_level_is_checked_and_not_repaired(keys, text, cli):
    findings = found(keys, text, "map.py")
    assert {level for _, level, *_ in findings} == {2}
    assert "unknown-tile" in [rule for rule, *_ in findings]
    assert cli("fix", "--repair", "map.py").status != 0
    assert Path("map.py").read_text() == text


@pytest.mark.parametrize(
    "other",
    [
        str([".X..", ".X..", "XXX.", "XXXX"]),
        str(["XXXX", "XooX", "XXXX", "XXXX"]),
        str(["north", "south", "above", "below", "right"]),
        numbers("255 0 0", "0 255 0", "0 0 255", "0 0 0", "255 255 255"),
        numbers(*["0 0 0 0 0 0"] * 2, "0 5 9 9 5 0", "0 5 9 9 5 0", *["0 0 0 0 0 0"] * 2),
        str([[row * column for column in range(1, 6)] for row in range(1, 6)]),
    ],
)
def test_pieces_words_and_constants_are_no_levels(other):
    assert found(EMBEDDED, f"room = {ROOM}\nother = {other}", "map.py") == []


def test_a_list_of_levels_is_not_a_level_itself():
    text = f"maps = {[WALLED] * 5}\nroom = {ROOM}"
    assert len(load(table(EMBEDDED, LETTERS), text, "map.py").levels) == 6


@pytest.mark.parametrize("cell", ["-1", "WALL", "'#'"])
def test_a_level_is_lexed_once_and_not_cell_by_cell(cell, monkeypatch):
    lexed = []

    def counted(text, language):
        lexed.append(list(tokens(text, language)))
        return iter(lexed[-1])

    monkeypatch.setattr("mapkit.formats.embedded.syntax.tokens", counted)
    row, word = ", ".join([cell] * 50), cell.strip("'")
    text = f"# {row}\nnote = {row!r}\nlevel = [" + f"[{row}],\n" * 10 + "]"
    file = load(table(EMBEDDED, (word, "7")), text, "map.py")
    assert [words_of(level) for level in file.levels] == [[[word] * 50] * 10]
    assert len(lexed) == 1
    assert len(lexed[0]) < 200


def test_a_table_may_name_its_levels():
    text = 'shape = ["###", ".#.", ".#."]\nmaps = [["###", "@.>", "###"], ["@.>", "...", "..."]]'
    file = load(table('embedded = "maps"', LETTERS), text, "map.py")
    assert list(map(format_of(file.game).title, file.levels)) == ["maps 1", "maps 2"]


@pytest.mark.parametrize(
    ("name", "declaration", "warning"),
    [
        ("map.c", "int a;\nchar map[3][4] = {", "line 2 still declares"),
        ("map.c", "#define WIDTH 3\nchar *map[] = {", "line 1 still declares"),
        ("map.cs", "var map = new string[ROWS] {", "line 1 still declares"),
        ("map.c", "char *map[] = {", "^$"),
    ],
)
def test_a_resize_warns_of_a_declared_size(name, declaration, warning):
    level = load(table(EMBEDDED, LETTERS), declaration + '"###", "@.>", "###"};', name).level
    grown = level.edited(level.grid.with_margin(ord(".")))
    assert re.search(warning, format_of(level.game).resize_warning(grown))


def test_a_tile_that_a_raw_string_cannot_hold_is_not_saved():
    file = load(table(EMBEDDED, AWKWARD), 'a = [r"###", r"# #", r"###"]', "map.py")
    with pytest.raises(mapkit.MapkitError, match="cannot be written"):
        saved_with(file, ["###", '#"#', "###"])


def test_rules_about_saving_do_not_apply():
    toml = '[games.own]\nlike = "so_long"\nembedded = true\n[[files]]\nmatch = "*.c"\ngame = "own"'
    text = '\ufeffchar *m[] = {\r\n"11111",\r\n"1PCE1",\r\n"11111"};\r\n'
    assert mapkit.validate(write(toml, text, "main.c")).findings == ()


@pytest.mark.parametrize("name", SOURCES)
def test_a_literal_is_found_with_no_tiles_known(name):
    symbols, frame, typed = SOURCES[name]
    words = spelled(SKETCH, (*symbols, "#")[:5])
    text = Text.decode(frame.replace("%", typed(words)).encode())
    (found,) = candidates_in(text, name)
    indent = len(found.rows[0]) - len(words[0])  # until the tiles are known, a space is a cell
    assert found.rows == [[" "] * indent + row for row in words]
