"""The flood for jumps allows all that play can do and little more, and `out-of-reach` says so."""

import random
from itertools import product

import pytest

from mapkit.check.checker import check
from mapkit.core.parts import rules_of
from mapkit.core.tiles import MAX_JUMP, Jump
from mapkit.games.roles.reachability import reach_of
from mapkit.games.roles.side import jumps
from mapkit.games.roles.side.arcs import arcs_of
from mapkit.games.roles.side.reach import footing_below, one_jump, unreached
from tests.declared.tables import level_from, stored, toml
from tests.side.levels import gap, held, ledge, side_level, start, table, touchable


def rules(rows, *jump, **more):
    return [fault.rule.name for fault in check(side_level(rows, *jump, **more))]


def hint(rows, *jump):
    (fault,) = check(side_level(rows, *jump))
    return fault.hint


def random_rows(chance, width, height):
    kinds = chance.choice(["#", "##^", "#-", "#-^", "##-H^", "####kD$>", "##-H^kD$"])
    share = chance.choice([0.1, 0.2, 0.35])
    rows = [
        [chance.choice(kinds) if chance.random() < share else "." for _ in range(width)]
        for _ in range(height)
    ]
    row, column = chance.randrange(min(6, height - 1)), chance.randrange(width)
    rows[row][column], rows[row + 1][column] = "@", chance.choice("####.")
    return ["".join(row) for row in rows]


def played_cells(level, chance, tries):
    """The cells that random keys get to. Each try goes on from a place found earlier."""
    first = start(level)
    found = {first.position.player: first}
    for _ in range(tries):
        state, way = chance.choice(list(found.values())), chance.choice("ad")
        for _ in range(4):
            keys = chance.choice([way, way, way, "a", "d", ""]) + chance.choice("  ws.")
            for _ in range(chance.choice([1, 4, 15, 40])):
                state = held(state, keys)
                if state.outcome == "playing":
                    found.setdefault(state.position.player, state)
                if state.body.grace == 1 and not state.world.stands(state.body):
                    keys = keys[0] + " "  # the latest jump goes furthest
    return found.keys()


@pytest.mark.parametrize("seed", range(60))
def test_nothing_that_random_play_touches_is_out_of_reach_or_walled_in(seed):
    chance = random.Random(seed)
    rows = random_rows(chance, chance.randint(6, 24), chance.choice([4, 8, 12, 70]))
    level = side_level(rows, chance.choice([0, 1, 2, 3, 6]), chance.choice([0, 1, 2, 4, 9]))
    by_jumps, by_walking = unreached(level), reach_of(level).unreached
    cells = played_cells(level, chance, 30)
    assert [cell for cell in cells if by_jumps[cell] or by_walking[cell]] == []


@pytest.mark.parametrize(
    ("rows", "up", "across"),
    [
        ("@..../#^--#/##.##", 0, 2),  # over the spikes, and into the platform's side
        ("@...../#...../....../....../.....#", 0, 1),
        ("#####/@..../#..##", 1, 2),
        (".H../@#../#...", 1, 1),
        ("@......./#.......", 0, 5),
    ],
)
def test_nothing_that_any_input_touches_is_out_of_reach(rows, up, across):
    level = side_level(rows, up, across)
    assert [cell for cell in touchable(level) if unreached(level)[cell]] == []


def test_every_jump_is_warned_of_one_tile_more_and_no_sooner():
    for up, across in product(range(MAX_JUMP + 1), repeat=2):
        arcs = arcs_of(Jump(up, across))
        assert arcs.farthest(0) == across + 1
        assert arcs.widest <= jumps._STRIP
        if (up + across) % 5 == 0:
            found = [rules(rows, up, across) for rows in (ledge(up), gap(across))]
            assert found == [[], []]
            assert hint(ledge(up + 1), up, across).endswith(" is 1 tile too high")
            assert hint(gap(across + 1), up, across).endswith(" is 1 tile too far")


@pytest.mark.parametrize(
    ("why", "rows"),
    [
        ("a platform cannot be passed from above", "@>./---/.$./###"),
        ("a low ceiling shortens a jump", "########/@.....>./##....##"),
        ("a fall through a hole does not spread", ".@>../.####/...../....$/....."),
        ("nor does one through a lower hole", ".@>./.##./..../..../..../.###/...$/...."),
        ("a gap is too wide for a jump that must also rise", ".....>/.....#/.....#/@....#/#....#"),
        ("the key is too high", "k.#./..#./..#./..#./@.D>/####"),
        ("the start has no ground", "@......>/.......#"),
    ],
)
def test_what_cannot_be_done_is_warned_of(why, rows):
    assert rules(rows) == ["out-of-reach"], why


@pytest.mark.parametrize(
    ("why", "rows", "jump"),
    [
        ("a ladder", ".>/H#/H./H./H@/##", (0, 0)),
        ("a ladder down through a platform", "@../-H-/.H>/###", (0, 0)),
        ("platforms", ">/-/././-/./@/#", (3, 0)),
        ("a locked door to stand on", "..>/..#/@D#/###", (1, 0)),
        ("a key", "k@D>/####", (0, 0)),
        ("one exit of two", ">./#./#./@>/##", (0, 0)),
        (
            "a long fall",
            "/".join(["@" + "." * 30, *["." * 31] * 150, "." * 30 + ">", "#" * 31]),
            (3, 4),
        ),
    ],
)
def test_what_can_be_done_is_not_warned_of(why, rows, jump):
    assert rules(rows, *jump) == [], why


def test_what_is_walled_in_is_left_to_the_error():
    walled_in, too_high = check(side_level("$#.$/##../..../..../@>../####"))
    assert (walled_in.rule.name, walled_in.cells) == ("unreachable", [0])
    assert (too_high.message, too_high.cells) == ("no jumps lead to 1 gold", [3])
    assert not too_high.is_error


def test_the_hint_names_the_jump_that_fails():
    assert hint(gap(7)) == (
        "the nearest place to stand is 1:2; from there the stairs at 1:10 is 3 tiles too far"
    )
    assert hint("@..............>/##.....###..####").endswith(
        "the ledge at 1:8, on the way to the stairs at 1:16, is 1 tile too far"
    )
    assert hint("k.#./..#./..#./..#./@.D>/####").endswith("the key at 1:1 is 1 tile too high")
    assert "something is in the way from there to the gold" in hint("@>./---/.$./###")
    assert hint("@......>/.......#").endswith("nowhere to land: put ground under 1:1")


def test_a_game_seen_from_above_has_no_such_rule_and_one_with_jumps_shows_a_sample(cli):
    from_above = rules_of(level_from(toml(), "@>").game).rules
    assert "out-of-reach" not in [rule.name for rule in from_above]
    stored(table(up=5), "@>/##")
    assert "is 1 tile too high" in cli("rules", "out-of-reach").out


@pytest.mark.parametrize("backward", [False, True])
def test_jumps_runs_and_falls_cross_from_strip_to_strip(backward):
    def is_reached(rows):
        return rules([row[::-1] if backward else row for row in rows]) == []

    for seam in range(jumps._STRIP - 5, jumps._STRIP + 2):
        for width in (4, 5):
            rest = 2 * jumps._STRIP - seam - width
            ground = "#" * seam + "." * width + "#" * rest
            assert is_reached(["@" + "." * (len(ground) - 2) + ">", ground]) == (width == 4)
    air = "." * 2 * jumps._STRIP
    top, bottom = (air[:at] + mark + air[at + 1 :] for at, mark in ((995, "@"), (1040, ">")))
    assert is_reached([top, *[air] * 200, bottom])


def test_one_jump_covers_the_arc_from_a_cell_with_footing():
    level = side_level(["." * 15] * 5 + [".......@.......", "#" * 15])
    places = [divmod(cell, 15) for cell in one_jump(level, 5 * 15 + 7)]
    assert {row for row, _ in places} == {2, 3, 4, 5}
    assert [column for row, column in places if row == 5] == list(range(2, 13))
    assert one_jump(level, 7) == []


def test_one_jump_passes_only_the_doors_whose_keys_can_be_got():
    assert 3 in one_jump(side_level("k@D>/####"), 1)
    assert 3 not in one_jump(side_level(".@D>/####"), 1)


def test_the_footing_below_a_cell():
    level = side_level("@..../..^H./#.#.#")
    assert [footing_below(level, cell) for cell in (0, 1, 2, 3, 10)] == [5, None, None, 3, None]
