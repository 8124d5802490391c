"""`--play` on so_long programs with one behaviour each."""

from tests.testing.support import only, results_of_each, without_passes

ROUTES = {
    "shortest-route",
    "shortest-route-in-a-maze",
    "exit-too-early",
    "walls",
    "collectible-counts-once",
}
EXIT, ALL_WAYS, OTHER_KEYS = (
    "move-count-at-the-exit",
    "move-count-all-ways",
    "move-count-on-other-keys",
)
LATER_COUNTS = {"move-count-at-a-wall", EXIT, ALL_WAYS, OTHER_KEYS}
COUNTS = LATER_COUNTS | {"move-count"}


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
    "ENDS_EARLY": {
        "wrong-play": {"exit-too-early"},
        "not-checked": {"collectible-counts-once", EXIT},
    },
    "IGNORES_WALLS": {"wrong-play": {"walls"}},
    "COUNTS_AT_WALLS": {"wrong-play": {"move-count-at-a-wall"}, "not-checked": {EXIT}},
    "COUNTS_BY_TWO": {"wrong-play": {"move-count"}, "not-checked": LATER_COUNTS},
    "NO_COUNT": {"wrong-play": {"move-count"}, "not-checked": LATER_COUNTS},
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


COUNTERS = {
    "COUNTS_ANY_KEY": OTHER_KEYS,
    "PRINTS_TWICE": "move-count",
    "COUNTS_A_COIN_AS_A_MOVE": ALL_WAYS,
    "COUNTS_NO_MOVE_UP": ALL_WAYS,
    "COUNTS_AT_A_SHUT_EXIT": EXIT,
    "COUNTS_THE_EXIT_TWICE": EXIT,
    "PRINTS_THE_EXIT_TWICE": EXIT,
    "SKIPS_THE_EXIT": EXIT,
    "COIN_STAYS": "collectible-counts-once",
    "COIN_COUNTS_DOUBLE": "collectible-counts-once",
}


def test_each_fault_in_the_counting_is_found(build_each):
    own_flags = {quirk: only(f"play/{name}") for quirk, name in COUNTERS.items()}
    found = results_of_each(
        build_each(COUNTERS), "--play", "--jobs", 1, own_flags=own_flags, at_once=10
    )
    expected = {quirk: {"wrong-play": {f"play/{name}"}} for quirk, name in COUNTERS.items()}
    assert without_passes(found) == expected


def test_a_count_passes_in_any_wording_and_under_either_rule_for_the_exit(build_each):
    programs = build_each(["EXIT_BLOCKS", "PRINTS_A_STATUS_LINE", "COUNTS_FROM_0_IN_PLACE"])
    checks = only(*(f"play/{name}" for name in COUNTS | {"collectible-counts-once"}))
    found = results_of_each(programs, "--play", *checks)
    assert without_passes(found) == {quirk: {} for quirk in programs}


def test_an_exit_that_is_slow_to_open_is_told_from_one_that_never_does(build_each):
    expected = {
        "EXIT_OPENS_SLOWLY": {"not-checked": {"play/corridor"}},
        "EXIT_NEVER_OPENS": {"wrong-play": {"play/corridor"}},
    }
    found = results_of_each(build_each(expected), "--play", *only("play/corridor"), "--timeout", 2)
    assert without_passes(found) == expected


def test_escape_is_held_for_a_program_that_looks_once_a_frame(build, others):
    assert others(build("POLLS_ESCAPE"), "--play", "--only", "play/escape") == {}
