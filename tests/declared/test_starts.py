"""`starts`: an option under which other tiles are the players, as in Pac-Man's capture layouts."""

import pytest

import mapkit

CAPTURE = "%%%%%%%%%%/%1 .%%. 2%/%3 o  o 4%/%%%%%%%%%%"


def test_the_finding_names_the_option_and_no_repair_adds_a_player(cli, write):
    path = write("a.lay", CAPTURE)
    result, before = cli("validate", path), path.read_bytes()
    assert result.status == 1
    assert "there is no pacman" in result.out
    assert "--set capture" in result.out
    cli("fix", "--repair", path)
    assert path.read_bytes() == before


def test_a_layout_with_no_numbered_start_gets_the_usual_hint(cli, write):
    assert "capture" not in cli("validate", write("a.lay", "%%%%/%. %/%%%%")).out


def test_with_the_option_the_first_start_plays(cli, write):
    path = write("a.lay", CAPTURE)
    assert cli("validate", path, "--set", "capture", "--strict").status == 0
    moves = cli("solve", path, "--set", "capture", "--format", "json").json["moves"]
    assert len(moves) == 7
    assert cli("play", path, "--set", "capture", "--moves", moves).status == 0


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [("4", " ", "missing-piece"), ("o  o", "oP o", "extra-piece"), ("o  o", "o%%o", "unreachable")],
)
def test_with_the_option_the_layout_is_checked(cli, write, old, new, rule):
    path = write("a.lay", CAPTURE.replace(old, new))
    assert f"[{rule}]" in cli("validate", path, "--set", "capture").out


def test_a_start_must_be_a_tile(write):
    write("mapkit.toml", b'[games.own]\nlike = "pacman"\nstarts = { duel = ["1", "9"] }\n')
    with pytest.raises(mapkit.MapkitError, match="'9' is no floor tile"):
        mapkit.load(write("a.lay", CAPTURE))
