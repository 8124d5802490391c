"""`--lurd` for `solve` and `play --moves`."""

import pytest

CORNER = "#####/#.  #/#$  #/#  @#/#####"
CORRIDOR = "######/#@ $.#/######"


def test_solve_writes_a_capital_for_each_push(cli, write):
    path = write("a.xsb", CORNER)
    assert cli("solve", path, "--lurd", "--format", "json").json["moves"] == "llU"
    assert "LURD: llU" in cli("solve", path, "--lurd").out
    assert cli("solve", path, "--format", "json").json["moves"] == "aaw"


def test_the_solutions_of_a_collection_win_it_as_a_campaign(cli, write):
    path = write("a.xsb", f"{CORNER}//{CORRIDOR}")
    levels = cli("solve", path, "--lurd", "--format", "json").json["levels"]
    assert [level["moves"] for level in levels] == ["llU", "rR"]
    assert "#2: rR" in cli("solve", path, "--lurd").out
    assert cli("play", path, "--lurd", "--moves", "llU\nrR").status == 0


def test_a_game_with_no_boxes_has_no_capitals(cli, write):
    path = write("a.ber", "1111/1PC1/10E1/1111")
    assert cli("solve", path, "--lurd", "--format", "json").json["moves"] == "rd"
    assert cli("play", path, "--lurd", "--moves", "rd").status == 0


@pytest.mark.parametrize("moves", ["llU", "2l U", "2(ud)2lU", "llu"])
def test_play_reads_lurd(cli, write, moves):
    result = cli("play", write("a.xsb", CORNER), "--lurd", "--moves", moves, "--format", "json")
    assert (result.status, result.json["outcome"]) == (0, "won")


@pytest.mark.parametrize(
    ("level", "moves", "message"),
    [
        (CORNER, "lLU", "move 2 is 'L', a push, but it pushes no box"),
        ("######/#@$ .#/######", "Rr", "move 2 pushes a box, so it must be 'R'"),
        (CORNER, "aaw", "move 1 is 'a'"),
        (CORNER, "2(l", "bracket"),
        (CORNER, "9999(9999(9l))", "expand past the limit"),
    ],
)
def test_wrong_moves_get_a_message(cli, write, level, moves, message):
    result = cli("play", write("a.xsb", level), "--lurd", "--moves", moves)
    assert result.status == 2
    assert message in result.err


def test_lurd_needs_moves(cli, write):
    assert "--lurd goes with --moves" in cli("play", write("a.xsb", CORNER), "--lurd").err
