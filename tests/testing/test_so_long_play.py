"""`--play` on so_long programs with one behaviour each."""

from tests.testing.support import results_of_each, without_passes

ROUTES = {"shortest-route", "shortest-route-in-a-maze", "exit-too-early", "walls"}
COUNTS = {"move-count", "move-count-at-a-wall"}


PLAYERS = {
    "CORRECT": {},
    "ARROWS_ONLY": {},
    "ZQSD": {},
    "QUITS_ON_Q": {},
    "LOADS_SLOWLY": {},
    "SMALL_MAPS_ONLY": {},
    "QUITS_ON_Q_ONLY": {"disputed": {"escape"}},
    "IGNORES_ESCAPE": {"wrong-play": {"escape"}},
    "ERROR_ON_ESCAPE": {"wrong-play": {"escape"}},
    "IGNORES_CLOSE": {"wrong-play": {"close-button"}},
    "IGNORES_EXPOSE": {"wrong-play": {"redraw"}},
    "STILL_PICTURE": {"wrong-play": {"picture"}},
    "ENDS_EARLY": {"wrong-play": {"exit-too-early"}},
    "IGNORES_WALLS": {"wrong-play": {"walls"}},
    "COUNTS_AT_WALLS": {"wrong-play": {"move-count-at-a-wall"}},
    "COUNTS_BY_TWO": {"wrong-play": {"move-count"}, "not-checked": {"move-count-at-a-wall"}},
    "NO_COUNT": {"wrong-play": {"move-count"}, "not-checked": {"move-count-at-a-wall"}},
    "COUNTS_IN_WINDOW": {"not-checked": COUNTS},
    "NEVER_ENDS": {"wrong-play": {"corridor"}, "not-checked": ROUTES},
    "VICTORY_SCREEN": {"not-checked": ROUTES | {"corridor"}},
    "MOVES_BY_PIXELS": {"not-checked": ROUTES | COUNTS | {"corridor", "picture"}},
}


def test_each_behaviour_fails_its_own_check_and_no_other(build_each):
    flags = "--play", "--only", "play"
    found = results_of_each(
        build_each(PLAYERS), *flags, by=lambda name: name.removeprefix("play/"), at_once=11
    )
    assert without_passes(found) == PLAYERS


def test_escape_is_held_for_a_program_that_looks_once_a_frame(build, others):
    assert others(build("POLLS_ESCAPE"), "--play", "--only", "play/escape") == {}
