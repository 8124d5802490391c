"""`--play` on so_long programs with one behaviour each."""

import pytest

ROUTES = {"shortest-route", "shortest-route-in-a-maze", "exit-too-early", "walls"}
COUNTS = {"move-count", "move-count-at-a-wall"}


@pytest.mark.parametrize(
    ("quirk", "expected"),
    [
        ("CORRECT", {}),
        ("ARROWS_ONLY", {}),
        ("ZQSD", {}),
        ("QUITS_ON_Q", {}),
        ("LOADS_SLOWLY", {}),
        ("SMALL_MAPS_ONLY", {}),
        ("QUITS_ON_Q_ONLY", {"disputed": {"escape"}}),
        ("IGNORES_ESCAPE", {"wrong-play": {"escape"}}),
        ("ERROR_ON_ESCAPE", {"wrong-play": {"escape"}}),
        ("IGNORES_CLOSE", {"wrong-play": {"close-button"}}),
        ("IGNORES_EXPOSE", {"wrong-play": {"redraw"}}),
        ("STILL_PICTURE", {"wrong-play": {"picture"}}),
        ("ENDS_EARLY", {"wrong-play": {"exit-too-early"}}),
        ("IGNORES_WALLS", {"wrong-play": {"walls"}}),
        ("COUNTS_AT_WALLS", {"wrong-play": {"move-count-at-a-wall"}}),
        ("COUNTS_BY_TWO", {"wrong-play": {"move-count"}, "not-checked": {"move-count-at-a-wall"}}),
        ("NO_COUNT", {"wrong-play": {"move-count"}, "not-checked": {"move-count-at-a-wall"}}),
        ("COUNTS_IN_WINDOW", {"not-checked": COUNTS}),
        ("NEVER_ENDS", {"wrong-play": {"corridor"}, "not-checked": ROUTES}),
        ("VICTORY_SCREEN", {"not-checked": ROUTES | {"corridor"}}),
        ("MOVES_BY_PIXELS", {"not-checked": ROUTES | COUNTS | {"corridor", "picture"}}),
    ],
)
def test_each_behaviour_fails_its_own_check_and_no_other(build, others, quirk, expected):
    found = others(build(quirk), "--play", "--only", "play", "--jobs", 8)
    assert found == {result: {f"play/{n}" for n in names} for result, names in expected.items()}
