"""cub3D's cases, on small programs with one behaviour each."""

import os
import subprocess

import pytest

import mapkit
from mapkit.core.parts import rules_of
from mapkit.games.cub3d import GAME
from mapkit.tester.cases import ASSETS, DIALECTS
from mapkit.tester.suites.cub3d.broken_scenes import broken_cases
from mapkit.tester.suites.cub3d.scenes import IMAGE_KINDS, Scenes
from mapkit.tester.suites.cub3d.valid_scenes import disputed_cases, valid_cases
from tests.testing.support import contents, only, results_of_each, without_passes

WALLS = ("NO", "SO", "WE", "EA")
BEYOND_ROOT = {"not-checked": {f"bad-texture/{wall}-unreadable" for wall in WALLS}}
RAGGED = ("short-row-above", "short-row-below", "long-middle-row")
LEFT_OPEN = {"valid/spaces-before-elements", "valid/blank-lines-at-the-end"}
ACCEPTED = {
    "CORRECT": set(),
    "PNG_ONLY": set(),
    "WRITES_A_FILE": set(),
    "SKIPS_EMPTY_COLOUR_PARTS": {"bad-colour/F-two-commas", "bad-colour/C-two-commas"},
    "WRAPS_COLOURS": {f"bad-colour/{c}-wraps-{bits}-bits" for c in "FC" for bits in (32, 64)},
    "IGNORES_RAGGED_ROWS": {f"open-map/{name}" for name in RAGGED},
    "IGNORES_EMPTY_TEXTURE": {f"bad-texture/{wall}-empty" for wall in WALLS},
}


def test_each_behaviour_gets_its_results_and_no_others(build_each):
    programs = build_each(ACCEPTED, "cub3D")
    before = contents("game")
    for quirk, found in without_passes(results_of_each(programs, at_once=7)).items():
        assert {n for n in found.pop("disputed") if not n.startswith("disputed/")} == LEFT_OPEN
        accepted = found.pop("accepted-invalid", set())
        # How many random maps a plain run tries depends on the machine's speed.
        random = {name.partition("/")[0] + "/random" for name in ACCEPTED[quirk]}
        assert accepted - random == ACCEPTED[quirk], quirk
        assert found == (BEYOND_ROOT if os.geteuid() == 0 else {}), quirk
    assert contents("game") == before


@pytest.mark.parametrize("subject", ["new", "old"])
@pytest.mark.parametrize(("dialect", "kind"), list(zip(DIALECTS, IMAGE_KINDS * 2, strict=True)))
def test_each_case_has_exactly_its_one_fault_and_every_rule_has_several(
    dialect, kind, subject, write
):
    scenes = Scenes(GAME.configure({"subject": subject}), dialect, kind)
    broken, valid = list(broken_cases(scenes)), list(valid_cases(scenes, 1))
    written = {}
    for case in (case for case in broken + valid if "unreadable" not in case.name):
        for path, data, _ in case.files(".", ASSETS, "."):
            if data is None:
                os.makedirs(path, exist_ok=True)
            elif written.get(path) != data:  # most cases share their textures
                written[path] = write(path, data).read_bytes()
        options = {"subject": subject, "check-textures": True}
        report = mapkit.validate(
            case.path("."), game="cub3d", ignore=["line-endings"], options=options
        )
        raised = {f.rule for f in report.findings if f.severity == "error" or case in valid}
        assert raised == {case.group} - {"valid"}, case.name
    assert {case.expect for case in valid} == {"accept"}
    assert {case.expect for case in disputed_cases(scenes)} == {"either"}
    groups = [case.group for case in broken]
    rare = {
        r.name for r in rules_of(GAME).rules if r.severity == "error" and groups.count(r.name) < 2
    }
    assert rare == ({"bad-resolution"} if subject == "new" else set())


def test_a_refusal_behind_a_menu_is_heard(build, others):
    program = build("OPENS_ON_A_MENU", name="cub3D")
    assert others(program, *only("missing-texture/NO-absent", "bad-texture/EA-empty")) == {}


def test_a_kept_scene_finds_its_textures(build, cli):
    program = build("WRAPS_COLOURS", name="cub3D")
    report = cli("test", program, "--only", "bad-colour/F-wraps-32-bits", "--keep", "kept").out
    repeat = report.partition("repeat:")[2].splitlines()[0]
    assert subprocess.run(repeat, shell=True, capture_output=True).stderr == b"Error\nno display\n"


def test_own_scenes_are_judged_with_their_textures(build, results, write):
    program = build("CORRECT", name="cub3D")
    case = Scenes(GAME.configure(), DIALECTS[0], "xpm").control_case()
    for path, data, _ in case.files("game/maps", "game/art", "game"):
        write(path, data)
    write("game/maps/lost.cub", case.data)
    write("game/maps/door.cub", data.replace(b"1000N", b"10D0N"))
    found = results(program, "--maps", "game/maps", "--only", "own", by=str)
    passed = {"valid/control", "own/valid/control.cub", "own/lost.cub"}
    assert found == (0, {"pass": passed, "disputed": {"own/door.cub"}})
