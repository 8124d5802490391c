"""Sokoban as its community shares it: the SOK format's spellings, and SLC's XML."""

import random
import re
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

import pytest

import mapkit
from mapkit.core.errors import LoadError
from mapkit.core.parts import format_of
from mapkit.formats import run_length
from mapkit.formats.level_io import level_rows, map_bytes, title_of
from mapkit.play.results import level_key
from mapkit.tasks.load import Loader
from mapkit_editor.model import levels as editing
from mapkit_editor.model import storage

ROOM = ["######", "#@$ .#", "######"]
PLAIN = "\n".join(ROOM) + "\n"


def runs(row):
    groups = ((char, len(list(run))) for char, run in groupby(row.replace(" ", "-")))
    return "".join(f"{count if count > 1 else ''}{char}" for char, count in groups)


def grouped(row):
    def group(pairs):
        return f"{len(pairs[0]) // 2}({pairs[1]})"

    return re.sub(r"(..)\1+", group, row.replace(" ", "-"))


def lettered(row):
    return row.translate(str.maketrans("@+$*", "pPbB"))


def as_text(spell, joint="\n", margin="", end="\n"):
    def write(levels):
        blocks = (f"Level {n}\n{joint.join(map(spell, rows))}\n" for n, rows in enumerate(levels))
        lines = "\n".join(blocks).splitlines()
        return "".join(margin + line + end for line in lines).encode()

    return write


def as_xml(end="\n", encoding="UTF-8", indent="  "):
    def write(levels):
        lines = [f'<?xml version="1.0" encoding="{encoding}"?>', "<SokobanLevels>"]
        lines += ["<Title>Caf\xe9 &amp; co</Title>", "<LevelCollection>"]
        for n, rows in enumerate(levels):
            lines.append(f"<Level Id='Level {n}' Width='{max(map(len, rows))}'><!-- \xe9 -->")
            lines += [*(f"{indent}<L>{row}</L>" for row in rows), "</Level>"]
        return end.join([*lines, "</LevelCollection>", "</SokobanLevels>", ""]).encode(encoding)

    return write


SPELLINGS = {
    "letters": as_text(lettered),
    "runs": as_text(runs),
    "groups": as_text(grouped),
    "packed": as_text(runs, "|"),
    "packed-plainly": as_text(str, "|"),
    "bars-at-the-ends": as_text(lambda row: runs(row) + "|"),
    "tabs": as_text(str, margin="\t"),
    "quoted": as_text(str, margin=">"),
    "quoted-twice": as_text(str, margin="> > ", end="\r\n"),
    "trailing-spaces": as_text(lambda row: row + "   "),
    "all-at-once": as_text(lambda row: runs(lettered(row)), "|", "> "),
    "slc": as_xml(),
    "slc-latin-1": as_xml("\r\n", "ISO-8859-1"),
    "slc-utf-16": as_xml(encoding="UTF-16"),
    "slc-on-one-line": as_xml("", indent=""),
}
each_spelling = pytest.mark.parametrize("spelling", SPELLINGS)


def read(data):
    return Loader("sokoban").load(None, data if isinstance(data, bytes) else data.encode())


def rows_of(file):
    return [
        [level.grid.row(row).decode().rstrip() for row in level.grid.bounds.rows]
        for level in file.levels
    ]


def random_level(chance):
    width = chance.randint(4, 12)
    inside = [chance.choices("#  $.*", k=width) for _ in range(chance.randint(1, 5))]
    inside[0][0] = chance.choice("@+")
    return [" " + "#" * width, *(f"#{''.join(row)}#" for row in inside), "#" * (width + 2)]


def with_rows(file, rows):
    grid, width = file.level.grid, max(map(len, rows))
    cells = "".join(row.ljust(width) for row in rows).encode()
    return map_bytes(file.with_level(file.level.edited(type(grid)(width, len(rows), cells))))


def random_files(spelling, count=25):
    for seed in range(count):
        chance = random.Random(seed)
        levels = [random_level(chance) for _ in range(3)]
        yield chance, levels, SPELLINGS[spelling](levels)


@each_spelling
def test_every_spelling_gives_the_levels_and_keeps_every_byte(spelling):
    for _, levels, data in random_files(spelling):
        file = read(data)
        assert rows_of(file) == levels
        assert [title_of(level) for level in file.levels] == ["Level 0", "Level 1", "Level 2"]
        assert map_bytes(file) == data


@each_spelling
def test_a_cell_is_placed_where_it_was_typed(spelling):
    for _, _, data in random_files(spelling, 5):
        file = read(data)
        lines = data.decode(file.level.layout.encoding).splitlines()
        for level in file.levels:
            for cell in (cell for cell, code in enumerate(level.grid.cells) if code != ord(" ")):
                line, column = level.position(cell)
                typed = lines[line - 1].lstrip("\ufeff")[column - 1]
                assert lettered(typed) == lettered(chr(level.grid.cells[cell]))


@each_spelling
def test_a_one_cell_edit_changes_one_cell_in_the_files_own_spelling(spelling):
    for chance, levels, data in random_files(spelling):
        rows = levels[1]
        row = chance.randrange(1, len(rows) - 1)
        column = chance.randrange(2, len(rows[row]) - 1)
        rows[row] = rows[row][:column] + chance.choice("#$.*") + rows[row][column + 1 :]
        saved = with_rows(read(data).at(2), rows)
        assert rows_of(read(saved)) == levels
        if spelling != "groups":
            assert saved == SPELLINGS[spelling](levels)
        else:
            assert sum(map(bytes.__ne__, saved.splitlines(), data.splitlines())) <= 1


@each_spelling
def test_any_cell_and_the_size_can_change(spelling):
    for chance, levels, data in random_files(spelling):
        rows = levels[1]
        if chance.random() < 0.5:  # open the wall at the start of a row
            rows[1] = " " + rows[1][1:]
        else:
            rows[-1:] = [f"#{'$' * len(rows[-1])}#", "#" * (len(rows[-1]) + 2)]
        saved = with_rows(read(data).at(2), rows)
        assert rows_of(read(saved)) == levels
        if "slc" in spelling:
            assert saved == SPELLINGS[spelling](levels)
            assert len(ElementTree.fromstring(saved).findall("*/Level")) == 3


@each_spelling
def test_the_editor_retitles_moves_adds_and_removes_levels(spelling):
    _, levels, data = next(random_files(spelling))
    Path("a.sok").write_bytes(data)
    document = storage.open_document(Loader(), "a.sok")
    editing.retitle(document, "Level 9")
    assert storage.contents(document) == data.replace(
        *(title.encode(document.level().layout.encoding) for title in ("Level 0", "Level 9"))
    )
    editing.move(document, 2)
    editing.add(document, copy=True)
    assert rows_of(read(storage.contents(document))) == [*levels[1:], levels[0], levels[0]]
    editing.remove(document)
    saved = read(storage.contents(document))
    assert [title_of(level) for level in saved.levels] == ["Level 1", "Level 2", "Level 9"]


def test_microban_is_the_same_in_each_spelling(corpus):
    levels = rows_of(read((corpus / "declared" / "microban.xsb").read_bytes()))
    assert len(levels) == 155
    for name, write in SPELLINGS.items():
        assert rows_of(read(write(levels))) == levels, name


@pytest.mark.parametrize(
    ("typed", "plain"), [("3(2(#-)$)", "#-#-$" * 3), ("12#.", "#" * 12 + "."), ("(ab)2c", "abcc")]
)
def test_run_lengths_expand(typed, plain):
    assert run_length.expanded(typed) == plain
    assert "".join(typed[index] for index in run_length.origins(typed)) == plain


@pytest.mark.parametrize(
    "text",
    [
        "99999999999999#|#@$.#",
        "999(999(999(#)))|#@$.#",
        "4000#|4000(#|)#\n\n" * 2,
        "9999#\n9999(#|)#",
    ],
)
def test_the_expansion_is_bounded(text):
    with pytest.raises(LoadError) as raised:
        read(text)
    assert raised.value.rule == "too-large"


@pytest.mark.parametrize("words", ["# 12 #", "#50 (3)", "#1.", "Bob", ':: "3#|#pb.#|5#" ::'])
def test_words_that_look_encoded_are_no_rows(words):
    assert rows_of(read(f"{PLAIN}\n{words}\n\n{PLAIN}")) == [ROOM, ROOM]


def test_each_line_may_pack_a_level():
    file = read(text := "6#|#@$-.#|6#\n" * 3)
    assert rows_of(file) == [ROOM] * 3
    assert map_bytes(file).decode() == text


@pytest.mark.parametrize("above", ["A\n", "A\n\n", "Set\n\nA\n", "; A\n"])
def test_a_lone_level_has_its_title(above):
    assert title_of(read(above + PLAIN).level) == "A"


def test_a_typo_in_an_encoded_row_is_found_at_its_column(write):
    finding = mapkit.validate(write("a.sok", b"7#|#@$2-x.#|7#\n")).findings[0]
    assert (finding.rule, finding.line, finding.column) == ("unknown-tile", 1, 9)


def test_a_tab_in_only_some_rows_is_no_margin(write):
    findings = mapkit.validate(write("a.sok", b"\t######\n#@$ .#\n######\n")).findings
    assert findings[0].rule == "unknown-tile"


def test_a_game_like_sokoban_keeps_its_own_tiles(write):
    tiles = 'b = { is = "collect" }\n">" = { is = "solid" }\n2 = { is = "key" }'
    write("mapkit.toml", f'[games.own]\nlike = "sokoban"\n[games.own.tiles]\n{tiles}'.encode())
    level = Loader("own").load(None, b">######\n>#pb2B#\n>######\n").level
    assert level_rows(level) == [">######", ">#@b2*#", ">######"]


def test_trailing_spaces_do_not_cost_a_best_result():
    level = read("######  \n#@$ .#\n######\n").level
    assert level.grid.width == 6
    assert level_key(level) == "8173450de74fac3ff8226d39fdd3afbb"  # as release 0.2.0 stored it


@pytest.mark.parametrize(
    "text",
    [
        "; A\n{0}\n; B\n{0}",
        "Set\n\n'A'\n\n{0}\n'B'\n\n{0}",
        "Title: Set\n\n1\n{0}Title: A\nAuthor: Z\n\n2\n{0}Author: Z\nTITLE: B\n",
        "Title: Set\n\n{0}\nTitle: A\nAuthor: Z\n\n{0}\nTitle: B\n",
        "Title: A\nAuthor: Z\n{0}\nTitle: B\nAuthor: Z\n{0}",
        ":: Set\nA\n{0}\nB\n:: note\n{0}",
    ],
)
def test_a_title_is_read_and_changed_in_place(text):
    file = read(text := text.format(PLAIN))
    assert [title_of(level) for level in file.levels] == ["A", "B"]
    format = format_of(file.game)
    texts = [format.write(file.level), format.retitled(file.levels[1], "New")]
    assert format.join(file.heading, texts).decode() == text.replace("B", "New")


def slc(rows=ROOM, doctype="", encoding="UTF-8", title="a"):
    lines = "".join(f"   <L>{row}</L>\n" for row in rows)
    return (
        f'<?xml version="1.0" encoding="{encoding}"?>{doctype}\n<SokobanLevels>\n'
        f' <LevelCollection MaxWidth="6" MaxHeight="3">\n'
        f'  <Level Id="{title}" Width="6" Height="3">\n{lines}  </Level>\n'
        " </LevelCollection>\n</SokobanLevels>\n"
    )


def test_every_command_opens_an_slc(cli, write):
    write("set/a.slc", slc().encode())
    assert "1 valid" in cli("validate", "set").out
    assert cli("solve", "set/a.slc", "--lurd", "--format", "json").json["moves"] == "RR"
    assert cli("play", "set/a.slc", "--moves", "dd").status == 0
    assert "6x3" in cli("stats", "set").out.replace("\xd7", "x")
    assert cli("generate", "-o", "new.slc", "--seed", "1").status == 0
    assert ElementTree.parse("new.slc").findall("*/Level/L")


def test_a_repair_of_an_slc_changes_only_its_cell(cli, write):
    path = write("a.slc", slc(["### ##", *ROOM[1:]]).encode())
    finding = mapkit.validate(path).findings[0]
    assert (finding.rule, finding.line, finding.column) == ("open-map", 5, 10)
    assert cli("fix", "--repair", path).status == 0
    assert path.read_text() == slc()


def test_a_resize_keeps_the_stated_sizes_true():
    rows = ["#######", "#@$  .#", "#     #", "#######"]
    expected = slc(rows).replace('"6"', '"7"').replace('"3"', '"4"')
    assert with_rows(read(slc()), rows).decode() == expected


def test_an_slc_is_read_and_written_in_its_declared_encoding():
    file = read(slc(encoding="windows-1251", title="\u0416").encode("cp1251"))
    assert title_of(file.level) == "\u0416"
    format = format_of(file.game)
    saved = format.join(file.heading, [format.retitled(file.level, '\u042f "<\xe9')])
    assert ElementTree.fromstring(saved).find("*/Level").get("Id") == '\u042f "<\xe9'


def test_a_level_with_no_id_is_given_one(write):
    text = slc().replace("</LevelCollection>\n", "</LevelCollection>")
    path = write("a.slc", text.replace(' Id="a"', "").encode())
    document = storage.open_document(Loader(), str(path))
    editing.retitle(document, "a")
    assert storage.contents(document).decode() == text


def test_small_entities_are_read():
    doctype = '<!DOCTYPE SokobanLevels [<!ENTITY w "###">]>'
    assert rows_of(read(slc(["&w;&w;", "#&#64;$ .#", "<![CDATA[###]]>&w;"], doctype))) == [ROOM]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("text", "rule", "cause"),
    [
        (slc(["&e9;"], f'<!DOCTYPE x [<!ENTITY e0 "#">{LAUGHS}]>'), "too-large", "entities"),
        (slc(["&e;"], '<!DOCTYPE x [<!ENTITY e SYSTEM "b.txt">]>'), "unreadable", "external"),
        (slc()[:-20], "unreadable", "broken at line 9"),
        (slc(encoding="klingon"), "unreadable", "klingon"),
        ("<SokobanLevels/>", "unreadable", "no <Level>"),
    ],
)
def test_a_bad_slc_is_refused_with_its_cause(text, rule, cause):
    with pytest.raises(LoadError, match=cause) as raised:
        read(text)
    assert raised.value.rule == rule


def test_export_converts_between_text_and_slc(cli, write):
    write("a.sok", b"My set\n\nOne & all\n6#|#pb-.#|6#\nAuthor: Z\n\nTwo\n" + PLAIN.encode())
    assert "1 line of notes" in cli("export", "a.sok", "-o", "b.slc").err
    levels = ElementTree.parse("b.slc").findall("*/Level")
    assert [(e.get("Id"), [row.text for row in e]) for e in levels] == [
        ("One & all", ROOM),
        ("Two", ROOM),
    ]
    assert cli("export", "b.slc", "-o", "c.xsb").status == 0
    expected = f":: Title: b\n:: My set\n\n; One & all\n{PLAIN}\n; Two\n{PLAIN}"
    assert Path("c.xsb").read_text() == expected
    assert cli("export", "b.slc", "-o", "d.slc", "--level", "2").status == 0
    assert [e.get("Id") for e in ElementTree.parse("d.slc").findall("*/Level")] == ["Two"]


def test_the_editor_saves_in_the_format_of_a_new_name(write):
    document = storage.open_document(Loader(), str(write("a.xsb", PLAIN.encode())))
    storage.save(document, "b.slc")
    assert [row.text for row in ElementTree.parse("b.slc").findall("*/Level/L")] == ROOM
    assert storage.matches_disk(document)
