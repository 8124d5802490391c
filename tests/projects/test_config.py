"""A whole repository under one `mapkit.toml`."""

import os
from pathlib import Path

import pytest

import mapkit

GOOD = "11111/1PCE1/11111/"
BONUS = "111111/1XPCE1/111111/"
OPEN = "11011/1PCE1/11111/"

CONFIG = """
exclude = ["libft/", "*.old.ber"]

[[files]]
match = "maps/invalid/"
expect = "invalid"

[[files]]
match = "maps/invalid/open*"
expect = "open-border"

[[files]]
match = ["bonus/", "*_bonus.ber", "!plain_bonus.ber"]
set = { enemies = "X" }
ignore = ["line-endings"]

[[files]]
match = "maps/invalid/*.txt"
game = "so_long"
"""


@pytest.fixture
def repository(write):
    write("mapkit.toml", CONFIG.encode())
    write("maps/a.ber", GOOD)
    write("maps/a.old.ber", OPEN)
    write("maps/b_bonus.ber", BONUS.replace("/", "\r/"))
    write("maps/bonus/c.ber", BONUS)
    write("maps/invalid/open.ber", OPEN.replace("/", "\r/"))
    write("maps/invalid/misnamed.txt", GOOD)
    write("maps/invalid/binary.ber", b"\0")
    write("libft/deep/test.ber", OPEN)
    write("README.md", b"hello")


def verdicts(result):
    keys = ("valid", "expected", "ok")
    return {file["path"]: tuple(map(file.get, keys)) for file in result.json["files"]}


def test_a_repository_passes_when_each_map_is_as_expected(cli, repository):
    result = cli("validate", ".")
    assert result.status == 0
    assert result.out == "6 maps: 3 valid, 3 broken as expected (2 other files skipped)\n"
    assert verdicts(cli("validate", "maps/invalid", "maps/a.ber", "--format=json")) == {
        "maps/a.ber": (True, "valid", True),
        "maps/invalid/binary.ber": (False, "invalid", True),
        "maps/invalid/misnamed.txt": (False, "invalid", True),
        "maps/invalid/open.ber": (False, "open-border", True),
    }


@pytest.mark.parametrize(
    ("name", "rows", "words"),
    [
        ("maps/level99.ber", OPEN, "error[open-border]"),
        ("maps/plain_bonus.ber", BONUS, "error[unknown-tile]"),
        ("maps/invalid/fine.ber", GOOD, "expects this map to be invalid, but it is valid"),
        ("maps/invalid/open2.ber", BONUS, "to raise 'open-border', but it does not"),
    ],
)
@pytest.mark.parametrize("output", ["text", "concise"])
def test_only_the_map_that_is_not_ok_is_printed(cli, repository, write, name, rows, words, output):
    write(name, rows)
    result = cli("validate", ".", "--format", output)
    assert result.status == 1
    assert words in result.out
    assert {line.split(":")[0] for line in result.out.split("\n") if ".ber" in line} == {
        f"./{name}"
    }


def test_patterns_count_from_the_file_wherever_the_command_runs(cli, repository, monkeypatch):
    monkeypatch.chdir("maps/invalid")
    assert cli("validate", "..", os.path.abspath("open.ber")).status == 0
    assert (mapkit.validate("open.ber").valid, mapkit.validate("open.ber").ok) == (False, True)


@pytest.mark.parametrize("command", ["validate", "fix"])
@pytest.mark.parametrize("path", ["libft/deep/test.ber", "libft", "maps/a.old.ber"])
def test_what_is_named_is_checked_unless_exclusion_is_forced(cli, repository, command, path):
    assert cli(command, path).status == 1
    assert cli(command, path, "--force-exclude") == (0, "", "")


def test_fix_passes_over_a_map_that_should_fail(cli, repository):
    before = Path("maps/invalid/open.ber").read_bytes()
    for path in (".", "maps/invalid/open.ber"):
        result = cli("fix", path, "--repair")
        assert (result.status, Path("maps/invalid/open.ber").read_bytes()) == (0, before)
        assert "open.ber: passed over" in result.out
    assert mapkit.fix("maps/invalid/open.ber", repair=True).changes == ()


def test_every_command_takes_a_blocks_options_and_flags_win(cli, repository):
    path = "maps/bonus/c.ber"
    assert cli("solve", path).status == cli("play", path, "--moves", "dd").status == 0
    assert cli("export", path).err == ""
    assert cli("validate", path, "--set", "enemies=M").status == 1


def test_a_file_starts_from_the_one_that_it_extends(cli, repository, write):
    write("maps/mapkit.toml", b'extends = "../mapkit.toml"\n[so_long]\nexit-blocks = true')
    assert cli("validate", ".").status == 0
    assert cli("validate", write("maps/far.ber", "11111/1PEC1/11111")).status == 1
    write("maps/mapkit.toml", b"")
    assert cli("validate", "maps/bonus").status == 1


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ('extends = "mapkit.toml"', "'extends' makes a loop"),
        ('extends = "other.toml"', "other.toml: 'extends' makes a loop"),
        ('extends = "gone.toml"', "'extends': there is no file"),
        ("extends = 1", "'extends' must be"),
        ('exclude = ["[a"]', "'exclude': the pattern '[a'"),
        ('exclude = ["[z-a]"]', "'exclude': the pattern '[z-a]'"),
        ('exclude = ["a\\\\"]', "'exclude': the pattern"),
        ('exclude = [""]', "can match nothing"),
        ('exclude = ["../x"]', "can match nothing"),
        ("exclude = [1]", "'exclude': write a pattern"),
        ('exlude = ["a"]', "did you mean 'exclude'"),
        ('[files]\nmatch = "a"', "write [[files]]"),
        ('[[files]]\nexpect = "valid"', "block 1: 'match' must be given"),
        ('[[files]]\nmatch = "a"\nexpects = "valid"', "did you mean 'expect'"),
        ('[[files]]\nmatch = "a"\nexpect = "open-boarder"', "'expect': unknown"),
        ('[[files]]\nmatch = "a"\nexpect = [1]', "'expect': unknown"),
        ('[[files]]\nmatch = "a"\ngame = "solong"', "did you mean 'so_long'"),
        ('[[files]]\nmatch = "a"\nignore = ["nothing"]', "'ignore': unknown rule 'nothing'"),
        ('[[files]]\nmatch = "a"\nset = { enemys = "X" }', "'set': unknown option 'enemys'"),
        ('[[files]]\nmatch = "a"\nset = "X"', "'set': write a table"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_key(cli, write, config, words):
    write("mapkit.toml", config.encode())
    write("other.toml", b'extends = "mapkit.toml"')
    result = cli("validate", write("a.ber", GOOD))
    assert result.status == 2
    assert words in result.err
    assert ".toml: " in result.err


@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        (BONUS, "--set enemies=X"),
        ("111111/1EPCE1/111111", "--set several-exits"),
        ("1111111/1XPCPE1/1111111", "--set enemies=X --set several-starts"),
    ],
)
def test_the_summary_names_the_option_and_advises_no_repair(cli, write, rows, flags):
    write("a.ber", rows)
    write("b.ber", OPEN)
    for command in ("validate", "fix"):
        assert flags in cli(command, "a.ber").out
        assert "--repair" not in cli(command, "a.ber").out
    assert "--repair" not in cli("validate", ".").out
    assert cli("validate", "a.ber", *flags.split()).status == 0


def test_an_option_that_would_not_be_enough_is_not_promised(cli, write):
    assert "would be valid" not in cli("validate", write("a.ber", "110111/1XPCE1/111111")).out


def test_several_exits_must_all_be_reachable_and_any_wins(cli, write):
    flag = "--set=several-exits"
    path = write("a.ber", "11111111/1E0PC0E1/11111111")
    assert cli("solve", path, flag, "--format=json").json["moves"] == "ddd"
    assert cli("play", path, flag, "--moves", "daaa").status == 0
    (finding,) = mapkit.validate(
        write("b.ber", "1111111/1E1PCE1/1111111"), options={"several-exits": True}
    ).findings
    assert (finding.rule, finding.cells) == ("unreachable", ((2, 2),))


def test_of_several_starts_the_first_is_the_players(cli, write):
    flag = "--set=several-starts"
    path = write("a.ber", "1111111/1P0CPE1/1111111")
    assert cli("play", path, flag, "--moves=d", "--format=json").json["rows"][1] == "10PC0E1"
    assert cli("solve", path, flag, "--format=json").json["length"] == 4
    assert "unreachable" in cli("validate", write("b.ber", "1111111/1P1CPE1/1111111"), flag).out


def test_play_says_why_an_ignored_rule_still_stops_it(cli, write):
    write("mapkit.toml", b'ignore = ["extra-piece"]')
    path = write("a.ber", "111111/1EPCE1/111111")
    assert cli("validate", path).status == 0
    result = cli("play", path, "--moves", "dd")
    assert result.status == 1
    assert "ignoring 'extra-piece'" in result.err


def test_a_name_is_suggested_only_when_it_is_near(cli):
    assert "did you mean" not in cli("games", "chess").err
    assert "did you mean 'copa'" in cli("games", "coppa").err


def test_the_job_summary_lists_every_finding_as_text(cli, write, monkeypatch):
    for number in range(12):
        write(f"maps/<b>|{number}.ber", OPEN)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(write("summary.md", b"earlier\n")))
    assert cli("validate", ".", "--format=github").out.count("::error file=maps/") == 12
    summary = Path("summary.md").read_text()
    assert summary.startswith("earlier\n## mapkit validate\n\n12 maps: 12 invalid")
    assert "\n`mapkit fix --repair` can mend 12 findings." in summary
    assert summary.count("| maps/&lt;b&gt;\\|") == summary.count("open-border") == 12
