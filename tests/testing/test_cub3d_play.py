"""`--play` on cub3D programs with one behaviour each. Each runs only the checks that it needs."""

import pytest

from tests.testing.support import only, results_of_each, without_passes

PICTURE = {"facing", "textures", "floor", "ceiling"}
WALKS, STEPS = {"walk-forward", "walk-back"}, {"step-left", "step-right"}
TURNS = {"turn-left", "turn-right"}
EASTWARD = {"walk-forward-facing-east", "step-right-facing-east"}
CONTROLS = WALKS | STEPS | TURNS | EASTWARD
WRONG_FACING = {"wrong-play": {"facing"}, "not-checked": {"textures"}}


@pytest.fixture
def played(build_each):
    """The results other than `pass` of each quirk, given the checks to run on it."""

    def run(checks):
        own_flags = {q: only(*(f"play/{name}" for name in names)) for q, names in checks.items()}
        found = results_of_each(
            build_each(checks, "cub3D"),
            "--play",
            by=lambda name: name.removeprefix("play/"),
            own_flags=own_flags,
        )
        return without_passes(found)

    return run


def test_each_fault_in_the_picture_fails_its_own_check_and_no_other(played):
    expected = {
        "ALWAYS_FACES_NORTH": WRONG_FACING,
        "STARTS_SWAPPED": WRONG_FACING,
        "STARTS_REVERSED": WRONG_FACING,
        "STARTS_A_QUARTER_OFF": WRONG_FACING,
        "NO_AND_SO_SWAPPED": {"wrong-play": {"textures"}},
        "WE_AND_EA_SWAPPED": {"wrong-play": {"textures"}},
        "ONE_TEXTURE": {"wrong-play": {"textures"}},
        "TWO_TEXTURES": {"wrong-play": {"textures"}},
        "FLOOR_IS_CEILING": {"wrong-play": {"floor", "ceiling"}},
        "COLOURS_AS_BGR": {"wrong-play": {"floor", "ceiling"}},
        "FLOOR_LOSES_BLUE": {"wrong-play": {"floor"}},
        "FIXED_CEILING": {"wrong-play": {"ceiling"}},
    }
    assert played(dict.fromkeys(expected, PICTURE)) == expected


def test_a_picture_that_is_open_to_dispute_or_unclear_fails_nothing(played):
    expected = {
        "OUTWARD_TEXTURES": {"disputed": {"textures"}},
        "TEXTURED_FLOOR": {"not-checked": {"floor"}},
        "TURNED_BY_THE_MOUSE": {"not-checked": {"facing", "textures"}},
        "STAYS_ON_A_MENU": {"not-checked": {"facing", "textures"}},
    }
    checks = dict.fromkeys(expected, PICTURE) | {"STAYS_ON_A_MENU": {"facing", "textures"}}
    assert played(checks) == expected


def test_each_fault_in_the_controls_is_found(played):
    wrong = {
        "DEAD_KEYS": {"walk-forward", "turn-left"},
        "NO_WALKING_BACK": {"walk-back"},
        "NO_TURNING": {"turn-right"},
        "WALKS_REVERSED": WALKS,
        "SIDE_STEPS_REVERSED": STEPS,
        "TURNS_REVERSED": TURNS,
        "SIDE_STEPS_TURN": STEPS,
        "ARROWS_STEP_ASIDE": {"turn-left"},
        "WALKS_BY_THE_COMPASS": EASTWARD,
    }
    assert played(wrong) == {quirk: {"wrong-play": names} for quirk, names in wrong.items()}


def test_a_move_that_is_too_small_to_judge_is_not_taken_for_a_dead_key(played):
    assert played({"CREEPS": {"walk-back"}})["CREEPS"].keys() <= {"not-checked"}


def test_correct_programs_pass_however_they_look_and_move(played):
    everything = PICTURE | CONTROLS
    checks = {
        "CORRECT": everything | {"many-keys"},
        "WIDE_AND_FOGGY": everything,
        "DARK_WITH_A_WEAPON": everything,
        "NARROW_AND_SMOOTH": everything,
        "BY_WHOLE_TILES": everything - PICTURE,
        "SLOW_STEPS": {"walk-back", "step-left", "turn-right"},
        "NO_COLLISION": STEPS,
        "ZQSD": {"walk-forward", "step-left"},
        "OPENS_ON_A_MENU": {"textures", "walk-forward", "north-wall"},
        "WRAPS_ITS_WINDOW": {"close-button", "escape"},
    }
    assert played(checks) == {quirk: {} for quirk in checks}


def test_play_walks_into_every_wall_and_corner(played):
    walls = {f"{way}-wall" for way in ("north", "south", "west", "east")}
    corners = {f"{y}-{x}-corner" for y in ("north", "south") for x in ("west", "east")}
    west = {"west-wall", "north-west-corner", "south-west-corner", "diagonal-gap"}
    expected = {
        "CORRECT": {},
        "OPENS_ON_A_MENU": {},
        "LEAVES_BY_A_WALL": {"crash": west},
        "LEAVES_BY_A_CORNER": {"crash": {"south-east-corner"}},
        "THREE_KEYS_AT_MOST": {"crash": {"many-keys"}},
        "IGNORES_CLOSE": {"wrong-play": {"close-button"}},
    }
    checks = dict.fromkeys(expected, walls | corners | {"diagonal-gap"})
    checks["CORRECT"] = checks["CORRECT"] | {"escape", "close-button", "redraw"}
    checks |= {"THREE_KEYS_AT_MOST": {"many-keys"}, "IGNORES_CLOSE": {"close-button"}}
    assert played(checks) == expected
