"""The configuration, the maze that it names, and telling both from other files."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import mapkit
from mapkit.core.text import Text
from mapkit.games.amazeing.sniff import likelihood
from mapkit.tasks import watch
from mapkit.tasks.load import Loader
from tests.amazeing import plain_checker
from tests.amazeing.mazes import CONFIG, GOOD, ROWS, WITH_LOOP, findings, found
from tests.support import EXAMPLES, ROOT, table, text_of


@pytest.mark.parametrize(
    "rows",
    [
        CONFIG[:-1],
        CONFIG.replace("/", "\r/"),
        CONFIG.lower().replace("=", " = ").replace(",", " , "),
        f"# mine//  # too/{CONFIG}SEED=None/COLOUR=(1, 2, 3)/",
        f"WIDTH=none/{CONFIG}",
    ],
)
def test_valid(rows):
    assert found(rows) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("WIDTH=4", "WIDTH=0", 1, "above 0"),
        ("WIDTH=4", "WIDTH=4.0", 1, "whole number"),
        ("WIDTH=4", 'WIDTH="4"', 1, "no quotes"),
        ("WIDTH=4", "WIDTH=4 # wide", 1, "a line of its own"),
        ("WIDTH=4", "WIDTH 4", 1, "not KEY=VALUE"),
        ("HEIGHT", "HEIGTH", 2, "write HEIGHT for 'HEIGTH'"),
        ("0,0", "(0,0)", 3, "brackets"),
        ("0,0", "-1,0", 3, "outside"),
        ("3,2", "4,2", 4, "x goes from 0 to 3"),
        ("3,2", "2,3", 4, "swap"),
        ("3,2", "0,0", 4, "both 0,0"),
        ("maze.txt", "'maze.txt'", 5, "no quotes"),
        ("maze.txt", "", 5, "empty"),
        ("True", "yes", 6, "True or False"),
        ("True/", "True/PERFECT=1/", 7, "True or False"),
        ("True/", "True/=1/", 7, "not KEY=VALUE"),
        ("EXIT=3,2/", "", None, "EXIT is missing"),
    ],
)
def test_each_fault_is_one_finding_at_its_line(old, new, line, words):
    (finding,) = findings(CONFIG.replace(old, new))
    assert (finding.rule, finding.line) == ("bad-config", line)
    assert words in f"{finding.message} {finding.hint}"


def test_real_configurations(corpus):
    rows = table(corpus / "amazeing_config.tsv")
    assert len(rows) == 76
    for row in rows:
        report = mapkit.validate(corpus / "amazeing_config" / row["file"])
        rules = {finding.rule for finding in report.findings}
        assert (report.game, rules) == ("amazeing", {row["errors"]} - {"-"}), row["file"]


def test_no_other_real_file_looks_like_a_maze(corpus):
    folders = (corpus / name for name in ("so_long", "cub", "declared", "copa", "xpm"))
    paths = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    texts = {p: Text.decode(p.read_bytes()) for p in paths if b"\0" not in p.read_bytes()}
    assert len(texts) > 2000
    assert [path for path, text in texts.items() if likelihood(text.string)] == []


def verdicts(cli, *arguments):
    files = cli("validate", "--format", "json", *arguments).json["files"]
    return {Path(f["path"]).name: [finding["rule"] for finding in f["findings"]] for f in files}


def test_a_folder_is_searched_by_content(cli, write):
    write("config.txt", CONFIG)
    write("maze.txt", WITH_LOOP)
    write("no_footer.txt", f"{ROWS}/")
    write("requirements.txt", "flake8==7.0/mypy/")
    write(
        "README.txt", "How to run it./Write a file like this one./" * 3 + CONFIG + "Then run it./"
    )
    write("numbers.txt", "1024/2048/4096/")
    write("sums.txt", "d41d8cd98f00b204e9800998ecf8427e/9e107d9d372bb6826bd81d3542a419d6/")
    write("so_long.txt", "11111/10CE1/11111/")
    assert verdicts(cli, ".") == {
        "config.txt": [],
        "maze.txt": ["not-perfect"],
        "no_footer.txt": ["bad-footer"],
    }


@pytest.mark.parametrize(
    ("old", "new", "maze", "rules"),
    [
        ("", "", GOOD, []),
        ("", "", WITH_LOOP, ["not-perfect"]),
        ("True", "False", GOOD, ["not-a-board"]),
        ("WIDTH=4", "WIDTH=5", GOOD, ["config-mismatch"]),
        ("HEIGHT=3", "HEIGHT=4", GOOD, ["config-mismatch"]),
        ("0,0", "1,0", GOOD, ["config-mismatch"]),
        ("3,2", "3,1", GOOD, ["config-mismatch"]),
        ("", "", "", ["empty-file"]),
        ("", "", CONFIG, ["unknown-tile"]),
    ],
)
def test_the_output_is_checked_as_configured(cli, write, old, new, maze, rules):
    config = write("work/config.txt", CONFIG.replace(old, new))
    write("work/maze.txt", maze)
    assert verdicts(cli, config) == {"config.txt": [], "maze.txt": rules}
    valid = rules in ([], ["not-a-board"])
    assert cli("validate", config).status == (not valid)
    assert mapkit.validate(config).valid == valid


def test_a_flag_wins_over_the_configuration(cli, write):
    write("maze.txt", WITH_LOOP)
    assert cli("validate", write("config.txt", CONFIG), "--set", "perfect=unset").status == 0


def test_a_missing_output_is_only_mentioned(cli, write):
    result = cli("validate", write("config.txt", CONFIG), "--strict")
    assert result.status == 0
    assert "maze.txt, which is not there" in result.out


@pytest.mark.parametrize("game", [None, "amazeing"])
def test_watch_follows_the_output(write, monkeypatch, game):
    write("config.txt", CONFIG)
    steps = iter([lambda: write("maze.txt", GOOD), lambda: None, lambda: write("maze.txt", ROWS)])
    monkeypatch.setattr(watch.time, "sleep", lambda seconds: next(steps)())
    changes, seen = watch.changes(["config.txt"], Loader(game)), []
    for _ in range(3):
        next(changes)
        seen.append(Path("maze.txt").exists() and Path("maze.txt").read_text())
    assert seen == [False, text_of(GOOD), text_of(ROWS)]


@pytest.mark.parametrize("paths", [["config.txt"], ["."], ["maze.txt", "config.txt"]])
def test_fix_repairs_the_output_once_as_configured(cli, write, paths):
    write("config.txt", CONFIG)
    maze = write("maze.txt", WITH_LOOP)
    result = cli("fix", "--repair", *paths)
    assert (result.status, result.out.count("to break loops")) == (0, 1)
    assert "Changed 1 of 2 maps" in result.out
    assert plain_checker.check(maze.read_text(), perfect=True) == set()


@pytest.mark.parametrize(
    ("name", "content"), [("../maze.txt", GOOD[:-1]), ("utils.py", "face = 1\r/add = 2")]
)
def test_fix_leaves_an_output_that_is_elsewhere_or_no_maze(cli, write, name, content):
    config = write("work/config.txt", text_of(CONFIG).replace("maze.txt", name).encode())
    named = write(f"work/{name}", content)
    cli("fix", "--repair", config)
    assert named.read_bytes() == text_of(content).encode()


@pytest.mark.parametrize(
    "command", [["solve"], ["play", "--moves", "d"], ["export", "-o", "a.png"], ["stats"]]
)
def test_a_configuration_is_no_maze(cli, write, command):
    result = cli(*command, write("config.txt", CONFIG))
    assert result.status == 2
    assert "this is a configuration, not a maze; it names 'maze.txt'" in result.err


@pytest.mark.parametrize("perfect", [True, False])
@pytest.mark.parametrize(
    ("size", "entry", "exit"),
    [
        ((4, 3), "3,1", "0,2"),
        ((20, 15), "6,5", "12,9"),
        ((9, 7), "1,1", "7,5"),
        ((10, 8), "5,3", "1,1"),
    ],
)
def test_generate_makes_what_a_configuration_asks_for(cli, write, size, entry, exit, perfect):
    lines = "WIDTH={}/HEIGHT={}/".format(*size) + f"ENTRY={entry}/EXIT={exit}/PERFECT={perfect}/"
    write("config.txt", lines + "OUTPUT_FILE=maze.txt/")
    assert cli("generate", "--from", "config.txt", "--seed", 1, "-o", "maze.txt").status == 0
    assert verdicts(cli, "config.txt") == {"config.txt": [], "maze.txt": []}
    assert plain_checker.check(Path("maze.txt").read_text(), perfect) == set()


def test_generate_takes_the_configured_seed_unless_flags_say_otherwise(cli):
    def made(*flags):
        return cli("generate", "--from", EXAMPLES / "amazeing/config.txt", *flags).out

    assert made() == (EXAMPLES / "amazeing/maze.txt").read_text()
    others = made("--seed", 1), made("--style", "prim"), made("--set", "perfect=false")
    assert len({made(), *others}) == 4


def test_generate_refuses_a_bad_configuration_a_maze_and_a_second_size(cli, write):
    bad = cli("generate", "--from", write("bad.txt", CONFIG.replace("=4", "=x")))
    assert (bad.status, bad.out, "bad-config" in bad.err) == (1, "", True)
    assert "from a configuration" in cli("generate", "--from", write("a.maze", GOOD)).err
    assert "--size" in cli("generate", "--from", write("c.txt", CONFIG), "--size", "5x5").err
    huge = write("huge.txt", CONFIG.replace("=4", "=" + "9" * 30))
    assert "at most 4,000,000" in cli("generate", "--from", huge).err


def test_the_manuals_report_is_real(cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, output = manual("console").partition("\n")
    assert cli(*command.split()[2:]).out == output


@pytest.mark.parametrize(("maze", "status"), [(GOOD, 0), (WITH_LOOP, 1), (None, 1)])
def test_the_manuals_pytest_example_judges_a_program(write, maze, status):
    write("config.txt", CONFIG)
    program = f"open('maze.txt', 'w').write({text_of(maze)!r})" if maze else ""
    write("a_maze_ing.py", program.encode())
    write("test_maze.py", manual("python").encode())
    run = subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True)
    assert run.returncode == status, run.stdout


def manual(language):
    page = (ROOT / "docs/amazeing.md").read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


@pytest.mark.parametrize("row", ["0xD0x50x7", "13 5 7", "[13, 5, 7]"])
def test_a_maze_with_misprinted_cells_is_known_by_its_footer(row):
    assert findings(f"{row}/{row}//0,0/2,0/EE/")


@pytest.mark.parametrize(("output", "said"), [("a.txt", "not a maze"), (".", "is a folder")])
def test_an_output_that_can_be_no_maze(cli, write, output, said):
    assert said in cli("validate", write("a.txt", CONFIG.replace("maze.txt", output))).out


def test_an_empty_file_of_no_game_is_called_empty(cli, write):
    assert "of an empty file" in cli("validate", write("config.txt", b"")).out


def test_a_configuration_through_the_api(write):
    loaded = mapkit.load(write("config.txt", CONFIG))
    assert (loaded.game, loaded.width, loaded.height, loaded.rows) == ("amazeing", 0, 0, ())
    assert len(loaded.levels) == 1
    assert mapkit.fix(loaded, repair=True, final_newline=True).changes == ()
    fixed = mapkit.fix(loaded, final_newline=False)
    fixed.map.save("fixed.txt")
    assert fixed.changes == ("removed the final newline",)
    assert Path("fixed.txt").read_text() == text_of(CONFIG[:-1])
    with pytest.raises(mapkit.MapkitError, match="is a configuration, not a maze"):
        mapkit.solve(loaded)
    with pytest.raises(mapkit.MapkitError, match="invalid: WIDTH must be"):
        mapkit.solve(write("bad.txt", CONFIG.replace("=4", "=x")))
