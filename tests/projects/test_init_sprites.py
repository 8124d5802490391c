"""`mapkit init` finds the images that a program draws."""

from pathlib import Path

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from mapkit.init.image_uses import Images, find_uses
from mapkit.init.program import Program

XPM = b'/* XPM */ static char *x[] = {"1 1 1 1", "a c #ff0000", "a"};'
TILES = ("wall", "floor", "collectible", "exit", "player")
UNUSED = [f"img/{tile}.xpm" for tile in TILES]
"""Older versions, with the likeliest names."""
MUTE = [f"img/{name}.xpm" for name in ("aa", "bb", "cc", "dd", "ff")]
PAIRS = list(zip(TILES, MUTE, strict=True))


@pytest.fixture
def init(cli, write):
    def init(images, **sources):
        write("maps/a.ber", "111111/1PC0E1/111111")
        for name in images:
            write(name, XPM)
        for name, text in sources.items():
            write(f"src/{name}.c", text.encode())
        result = cli("init")
        assert result.status == 0, result.err
        return tomlkit.parse(Path("mapkit.toml").read_text()).unwrap()

    return init


def chosen(config):
    table = config["so_long"]
    return [f"{table['sprites']}/{table['sprite-files'][tile]}" for tile in TILES]


LOADS = (
    "void load(t_game *g) {"
    + "".join(f'g->art.{name[4:6]} = to_image(g->mlx,\n "./{name}", &w, &h);' for name in MUTE)
    + "}\n"
)
PROGRAMS = {
    "fields": "void f(t *g) {"
    + "".join(f'g->{tile}.ptr = load(g, "{name}");' for tile, name in PAIRS)
    + "}",
    "arguments": "void f(t *g) {"
    + "".join(f'load(g, &g->img_{tile}, "{name}");' for tile, name in PAIRS)
    + "}",
    "macros": "".join(
        f'# define {tile.upper()}_XPM "{name}"\n# define OLD_{tile.upper()} "img/{tile}.xpm"\n'
        f"void f{tile}() {{ draw({tile.upper()}_XPM); }}\n"
        for tile, name in PAIRS
    ),
    "one texture after another": "void f(t *g) {"
    + "".join(
        f't = mlx_load_png("{name}"); g->{tile} = mlx_texture_to_image(g->mlx, t);'
        for tile, name in PAIRS
    )
    + "}",
    "one long condition": "int f(t *g) { if ("
    + " || ".join(f'!load("{name}", &g->{tile})' for tile, name in PAIRS)
    + ") return 1; }",
    "frames": "void f(t *g) {"
    + "".join(f'g->{tile}.img_path[0] = "{name}";' for tile, name in PAIRS)
    + "}",
    "a table by name": "char *paths[] = {"
    + ", ".join(f'[{tile.upper()}] = "{name}"' for tile, name in PAIRS)
    + "};",
    "a table by letter": "t table[] = {"
    + ", ".join(f"{{'{key}', \"{name}\"}}" for key, name in zip("10CEP", MUTE, strict=True))
    + "};",
    "conditions": LOADS
    + """void draw(t_art *a, char c) {
        // if (c == 'C') put(load("img/collectible.xpm"));
        if (c == '1') put(a->aa);
        else if (c == 48) put(a->bb);
        else if ('C' == c) { put(a->bb); put(a->cc); }
        else if (c == 'E') { if (a->ready) put(a->dd); }
        else if (c == 'P') put(a->ff);
    }
    void move(t_art *a, char c) { if (c == 'C') put(a->bb); }""",
    "a floor under all": LOADS
    + """void menu(t_art *a) { put(load("img/ee.xpm")); }
    void draw(t_art *a, char c) { put(a->bb);
        if (c == '1') put(a->aa); else if (c == 'C') put(a->cc);
        else if (c == 'E') put(a->dd); else if (c == 'P') put(a->ff); }""",
    "data beside the path": "void f(t *g) {"
    + "".join(f'load(&g->{tile}, (t){{.delay = 9, .max = 7}}, "{name}");' for tile, name in PAIRS)
    + "}",
    "cases": LOADS
    + """#define T_HERO 'P'
    void draw(t_art *a, char c) { switch (c) {
        case '1': put(a->aa); break; case '0': put(a->bb); break; case 'C': put(a->cc); break;
        case 'E': put(a->dd); break; case T_HERO: put(a->ff); } }""",
}


@pytest.mark.parametrize("style", PROGRAMS)
def test_the_source_decides_before_file_names(init, style):
    assert chosen(init([*UNUSED, *MUTE, "img/ee.xpm"], main=PROGRAMS[style])) == MUTE


def test_one_image_may_be_drawn_for_two_pieces(init):
    source = PROGRAMS["conditions"].replace("./img/ff", "./img/dd")
    source += 'void menu(t *g) { g->start_sign = load("img/start_sign.xpm"); }'
    assert chosen(init([*MUTE, "img/start_sign.xpm"], main=source)) == [*MUTE[:4], MUTE[3]]


def test_a_folder_named_for_a_letter_holds_its_frames(init):
    paths = [f"img/{letter}/0.xpm" for letter in "10CEP"]
    source = "void f() {" + "".join(f'load("{path}");' for path in paths) + "}"
    assert chosen(init(paths, main=source)) == paths


@pytest.mark.parametrize(("newline", "encoding"), [("\r\n", "utf-16"), ("\r", "latin-1")])
def test_source_is_read_however_it_was_saved(init, write, newline, encoding):
    source = "// \xe9\n" + PROGRAMS["macros"].replace("_XPM ", "_XPM \\\n")
    write("a.c", source.replace("\n", newline).encode(encoding))
    assert chosen(init(UNUSED + MUTE)) == MUTE


def test_an_image_that_only_an_unused_macro_names_is_not_chosen(init):
    source = '#define WALL "img/wall.xpm"\n' + PROGRAMS["fields"]
    assert chosen(init(UNUSED + MUTE, main=source)) == MUTE


def test_joined_paths_and_several_folders(init):
    images = ["a/wall.xpm", "a/land.xpm", "b/coin/0.xpm", "b/exit_0.xpm", "b/P_l.xpm"]
    source = """void f() { load(DIR "wall.xpm"); load(DIR "land.xpm"); frames("art/b/coin/");
        sprintf(s, "art/b/exit_%d.xpm", i); load("art/b/P_l.xpm"); load("art/b/e_front.xpm"); }"""
    paths = [f"art/{name}" for name in images]
    assert chosen(init([*paths, "art/b/e_front.xpm", "art/floor.xpm"], main=source)) == paths


def test_the_bonus_has_its_own_images_and_displaces_none(cli, init, write):
    write("maps/bonus/a.ber", "111111/1PC0E1/10X001/111111")
    bonus = """void f(t *g) { g->wall = load("new/wall.xpm"); g->z = load("new/z.xpm");
        if (c == 'X') put(g->z); }"""
    config = init([*MUTE, "new/wall.xpm", "new/z.xpm"], main=PROGRAMS["fields"], a_bonus=bonus)
    assert chosen(config) == [f"./{name}" for name in MUTE]
    said = cli("export", "maps/bonus/a.ber").err
    assert all(part in said for part in ("wall: new/wall", "floor: img/bb", "enemy-X: new/z"))
    assert "wall: img/aa.xpm" in cli("export", "maps/a.ber").err
    assert Image.open("maps/a.png").getpixel((0, 0)) == (255, 0, 0)


def test_without_source_names_decide_and_a_damaged_image_is_passed_over(init, write):
    write("img/wall.xpm", "cut off")
    assert chosen(init(["img/rock.xpm", *UNUSED[1:]])) == ["img/rock.xpm", *UNUSED[1:]]


@pytest.mark.parametrize(
    ("images", "source"),
    [
        (["img/Menu/start_00.xpm"], ""),
        (["img/start_00.xpm", "img/quit_00.xpm"], ""),
        (["img/Menu/start_00.xpm"], """void f() { if (b == 'p') put("img/Menu/start_00.xpm"); }"""),
        (["img/start_00.xpm"], 'void draw_menu() { put("img/start_00.xpm"); }'),
    ],
)
def test_a_picture_of_a_menu_is_no_tile(init, images, source):
    if source:
        source += "void g() {" + "".join(f'load("{path}");' for path in UNUSED[:4]) + "}"
    config = init(UNUSED[:4] + images, main=source)
    assert set(config["so_long"]["sprite-files"]) == set(TILES) - {"player"}


def test_only_the_files_that_can_matter_are_lexed():
    sources = {
        "load.c": LOADS,
        "draw.c": "void draw(t_art *a) { if (c == 'C') put(a->cc); }",
        "sum.c": "int sum(int x, int y) { return x + y; }",
    }
    program = Program(sources)
    assert "C" in find_uses(program, list(sources), Images(MUTE))["img/cc.xpm"].letters
    assert program.file_with_letter("C", "") == "draw.c"
    assert program.statements.cache_info().currsize == 2


def test_source_past_the_limit_on_lexing_is_listed(cli, write, monkeypatch):
    monkeypatch.setattr("mapkit.init.program.MAX_LEXED_CHARACTERS", len(LOADS))
    for name, data in [("a.ber", "11111/1PCE1/11111"), (MUTE[0], XPM), ("z.c", LOADS.encode())]:
        write(name, data)
    write("a.c", b"void draw(t_art *a) { put(a->aa); }")
    assert "not looked at: a.c." in cli("init").err


PIECES = (
    "if else case for return ( ) { } [ ] ; : = == -> . # define \n \" ' /* a B 0 'C' \"img/aa.xpm\""
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=40))
def test_any_text_is_taken_as_source(pieces):
    program = Program({"a.c": " ".join(pieces)})
    assert set(find_uses(program, ["a.c"], Images(MUTE))) <= {MUTE[0]}
