"""The public API, which later releases must keep; and the installed package."""

import inspect
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import mapkit
from tests.support import EXAMPLES, ROOT

SIGNATURES = {
    "export": "source, out, tile_size, problems, route, force",
    "fix": "source, repair, final_newline",
    "generate": "game, seed, size, style, options",
    "load": "path, game, options",
    "loads": "text, game, options, path",
    "solve": "source, time_limit, seed",
    "validate": "source, game, options, strict, ignore",
}


def test_the_surface():
    classes = {"Finding", "Fixed", "LoadError", "Map", "MapkitError", "Report", "Solution"}
    assert set(mapkit.__all__) == classes | set(SIGNATURES)
    assert all(inspect.isclass(getattr(mapkit, name)) for name in classes)
    for name, parameters in SIGNATURES.items():
        assert ", ".join(inspect.signature(getattr(mapkit, name)).parameters) == parameters


def test_load_raises_but_validate_reports():
    with pytest.raises(mapkit.LoadError) as caught:
        mapkit.load("gone.ber")
    assert caught.value.rule == mapkit.validate("gone.ber").findings[0].rule == "unreadable"


def test_options_win_over_the_settings_file():
    level = mapkit.load(EXAMPLES / "bonus/guards.ber")
    assert (level.game, level.width, level.height) == ("so_long", 21, 10)
    assert mapkit.validate(level).valid
    assert not mapkit.validate(level, options={"enemies": "X"}).valid


def test_fix_save_and_export():
    fixed = mapkit.fix(mapkit.loads("11111\r\n1PcE1\r\n11111"))
    fixed.map.save("a.ber")
    assert (Path("a.ber").read_bytes(), len(fixed.changes)) == (b"11111\n1PCE1\n11111", 2)
    with pytest.raises(mapkit.MapkitError, match="already exists"):
        mapkit.generate().save("a.ber")
    mapkit.export(fixed.map, "a.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_the_wheel_is_whole_and_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall("site")
    assert {path.name for path in Path("site").glob("*[!o]")} == {"mapkit", "mapkit_editor"}
    script = (
        "import sys; sys.path.insert(0, 'site'); import mapkit;"
        "from mapkit.formats.images.xpm import read_xpm;"
        "from mapkit_editor.model.storage import example_paths;"
        'assert read_xpm(b\'"1 1 1 1" ". c red" "."\').tobytes() == b\'\\xff\\0\\0\\xff\';'
        "assert all('site' in path.split('/') for path in example_paths());"
        "print(sum(mapkit.validate(path).valid for path in example_paths()))"
    )
    counted = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert int(counted.stdout or 0) >= 12, counted.stderr


def test_a_declared_game_is_found_in_the_working_folder(monkeypatch):
    monkeypatch.chdir(EXAMPLES / "dungeon")
    level = mapkit.loads(Path("crypt.dun").read_bytes(), game="dungeon")
    assert mapkit.validate(level, ignore=["unwinnable"]).valid
    assert mapkit.fix(level, repair=True).changes == ()
    assert mapkit.solve(level).optimal
