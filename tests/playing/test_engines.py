"""Each game's rules of play, with every worked example."""

import json
from dataclasses import replace

import pytest

from mapkit.core.grid import Grid
from mapkit.core.parts import samples_of
from mapkit.games import BUILT_IN
from mapkit.games.copa.turn import rival_step
from mapkit.games.twenty48.board import slide
from mapkit.play.headless import seen_rows
from mapkit.play.playthrough import Playthrough
from tests.support import level_of


def played(rows, keys, game="so_long", seed=0, **options):
    play = Playthrough(level_of(rows, game, **options), seed)
    for key in keys:
        play.press(key)
    return play


@pytest.mark.parametrize(
    ("rows", "keys", "options", "outcome", "moves"),
    [
        ("11111/1PCE1/11111", "wad", {}, "playing", 1),
        ("11111/1PCE1/11111", "ddaa", {}, "won", 2),
        ("11111/1PEC1/11111", "d", {}, "playing", 1),
        ("11111/1PEC1/11111", "dda", {}, "won", 3),
        ("11111/1CPE1/11111", "ddadd", {"exit_blocks": True}, "won", 3),
        ("111111/1XPCE1/111111", "a", {"enemies": "X"}, "lost", 1),
    ],
)
def test_so_long(rows, keys, options, outcome, moves):
    state = played(rows, keys, **options).state
    assert (state.outcome, state.moves) == (outcome, moves)


def copa_entering(piece, life, knows=""):
    """The player has learnt some spells, and steps on a piece."""
    row = f"#J{knows}{piece}".ljust(13) + ("##" if piece == "C" else "C#")
    play = played(f"{'#' * 15}/{row}/{'#' * 15}/#G {'#' * 12}/{'#' * 15}", "d" * len(knows), "copa")
    play.state = replace(play.state, life=life)
    play.press("d")
    return play


@pytest.mark.parametrize(
    ("life", "knows", "piece", "after", "outcome"),
    [
        (43, "", "P", 50, "playing"),
        (4, "", "P", 16, "playing"),
        (3, "", "P", 0, "lost"),
        (3, "", "C", 0, "lost"),
        (4, "", "C", 1, "won"),
        (50, "", "E", 27, "playing"),
        (50, "I", "E", 47, "playing"),
        (50, "I", "B", 32, "playing"),
        (50, "R", "B", 47, "playing"),
        (50, "IR", "A", 37, "playing"),
        (13, "", "A", 0, "lost"),
    ],
)
def test_copa_life(life, knows, piece, after, outcome):
    state = copa_entering(piece, life, knows).state
    assert (state.life, state.outcome) == (after, outcome)


def test_copa_pieces_act_once():
    play = copa_entering("E", 50)
    for key in "ada":
        play.press(key)
    assert play.state.life == 27 - 9
    assert "E" not in seen_rows(play)[1]


@pytest.mark.parametrize(
    ("life", "piece", "shows"),
    [(19, " ", False), (18, " ", True), (14, "P", False), (50, "F", True)],
)
def test_copa_cup_shows(life, piece, shows):
    assert ("C" in seen_rows(copa_entering(piece, life))[1]) == shows


def test_copa_refusals_cost_nothing_and_the_rival_waits():
    text = samples_of(BUILT_IN.named("copa")).good.text
    play = played(text, "wx", "copa")
    assert play.state.messages
    assert play.state.saying() == play.first.saying()


def test_copa_rival_wins_on_the_cup_and_the_player_covers_it():
    assert played("#######/#J GC #/#######", "d", "copa").state.outcome == "lost"
    assert seen_rows(played("#######/#J G#C#/#######", "d", "copa"))[1] == "# J # #"


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        ((0, 0), (1, 1), 2),
        ((10, 5), (2, 12), 15),
        ((7, 8), (9, 8), 2),
        ((1, 1), (6, 6), 10),
        ((1, 1), (6, 7), 11),
    ],
)
def test_manhattan_distance(first, second, distance):
    cells = (row * 15 + column for row, column in (first, second))
    assert Grid.filled(15, 15, 1).distance(*cells) == distance


def test_real_rival_traces(corpus):
    traces = [
        json.loads(line) for line in (corpus / "copa/rival_traces.jsonl").read_text().splitlines()
    ]
    assert len(traces) == 467
    for trace in traces:
        grid = Grid(15, 15, (corpus / "copa" / trace["maze"]).read_bytes().replace(b"\n", b""))
        cell, slot, walked = trace["start"][0] * 15 + trace["start"][1], 0, []
        for _ in trace["positions"]:
            cell, slot = rival_step(grid, cell, slot)
            walked.append(list(divmod(cell, 15)))
        assert walked == trace["positions"], trace


def field(*rows):
    return "/".join([*rows, *["." * 10] * (9 - len(rows)), ".....G...."])


def glyph(play, cell):
    return play.engine.view(play.state, play.level.grid.bounds).above[cell][-1].glyph


def test_labirinto_turns():
    play = played(field("1........2"), "w4x", "labirinto", seed=3)
    steps = play.state.steps_left
    assert play.state.moves == 0
    for key in ("da" * 5)[: steps - 1]:
        play.press(key)
    assert (play.state.turn, play.state.steps_left) == (0, 1)
    play.press("s")
    assert play.state.turn == 1
    assert f"Player 2's turn: {play.state.steps_left} steps." in play.state.messages
    assert play.engine.arrow(play.state, "a") == "4"


def test_labirinto_traps_torches_and_what_is_covered():
    play = played(field("1TFT.....2", "..T......."), "d", "labirinto", simultaneous=True)
    assert (glyph(play, 0), glyph(play, 1)) == ("<>", "*P1*")
    assert [stat.text for stat in play.status()[:2]] == ["4/5", "5/5"]
    play.press("d")
    assert glyph(play, 2) == "&P1&"
    assert seen_rows(play)[:2] == ["..1T?????2", "??T???????"]


def test_labirinto_two_players_on_a_torch():
    play = played(field("1.......F2"), "4dddddddd", "labirinto", simultaneous=True)
    assert glyph(play, 8) == "&12&"


def test_labirinto_endings():
    out = played(field("1TTTTT...2"), "ddddd", "labirinto", simultaneous=True).state
    assert (out.outcome, out.winner) == ("won", 1)
    found = played(field("1........2"), "4444555555555", "labirinto", simultaneous=True).state
    assert (found.outcome, found.winner) == ("won", 1)
    assert "treasure" in found.messages[-1]


def test_labirinto_goes_on_without_a_player_who_is_out():
    rows = (
        field("1TTTTT...2")
        .replace(".....G....", "3........4")
        .replace("/..........", "/.....G....", 1)
    )
    play = played(rows, "ddddddit", "labirinto", simultaneous=True)
    assert (play.state.outcome, play.state.moves, play.state.alive) == ("playing", 7, [1, 2, 3])


def board(*rows):
    return level_of("/".join([*rows, *["0 0 0 0"] * (4 - len(rows))]), "2048")


@pytest.mark.parametrize(
    ("row", "left", "right", "points"),
    [
        ("2 2 2 0", "4 2 0 0", "0 0 2 4", 4),
        ("2 2 2 2", "4 4 0 0", "0 0 4 4", 8),
        ("4 2 2 0", "4 4 0 0", "0 0 4 4", 4),
        ("4 4 8 8", "8 16 0 0", "0 0 8 16", 24),
        ("8 4 4 4", "8 8 4 0", "0 8 4 8", 8),
        ("2 4 2 4", "2 4 2 4", "2 4 2 4", 0),
    ],
)
def test_2048_slides(row, left, right, points):
    def column(text):
        return board(*(f"{number} 0 0 0" for number in text.split())).grid

    assert slide(board(row).grid, "a") == (board(left).grid, points)
    assert slide(board(row).grid, "d") == (board(right).grid, points)
    assert slide(column(row), "w") == (column(left), points)
    assert slide(column(row), "s") == (column(right), points)


@pytest.mark.parametrize(
    ("rows", "key"),
    [
        (("2 2 0 0", "4 4 0 0"), "a"),
        (("2 4 0 0", "2 4 0 0"), "w"),
        (("2 0 0 0", "4 0 0 0"), "d"),
        (("2 4 8 16",), "s"),
    ],
)
def test_2048_automatic_move(rows, key):
    play = Playthrough(board(*rows), 0)
    assert play.engine.idle(play.state) == key


def test_2048_starts_refuses_and_ends():
    assert " ".join(seen_rows(Playthrough(board(), 1))).split().count("0") == 14
    assert played("2 4 2 4/. . . ./. . . ./. . . .", "adw", "2048").state.moves == 0
    won = played("1024 1024 . ./. . . ./. . . ./. . . .", "a", "2048")
    assert (won.state.outcome, won.state.score, seen_rows(won)[0].split()[0]) == (
        "won",
        2048,
        "2048",
    )
    assert played("8 16 32 ./16 32 64 8/8 16 32 64/16 32 64 8", "d", "2048").state.outcome == "lost"


def test_2048_idle_clock_stops_in_menus_and_can_be_turned_off():
    def moves_after(idle_seconds, *spans):
        now = [0]
        level = level_of("2 . . ./. . . ./. . . ./. . . .", "2048", idle_seconds=idle_seconds)
        play = Playthrough(level, 0, clock=lambda: now[0])
        for seconds, paused in spans:
            now[0] += seconds
            play.tick(paused)
        return play.state.moves

    assert moves_after(20, (19, False), (100, True)) == 0
    assert moves_after(20, (19, False), (100, True), (1, False)) == 1
    assert moves_after(0, (1000, False)) == 0
