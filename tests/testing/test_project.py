"""`mapkit test FOLDER`, on correct repositories and on ones with a planted fault."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import need
from tests.testing.repositories import A_MAZE_ING, SO_LONG, write_repository
from tests.testing.support import PROGRAMS, contents, only

RETURN = "\treturn (mlx_init());"
CUB3D = "Makefile", "so_long", "cub3D"
README = "*Made for the 42 curriculum by login.*\n# Description\n## Instructions\n## Resources\n"


@pytest.fixture
def linters(monkeypatch, tmp_path_factory):
    """Put this environment's linters on the PATH."""
    folder = tmp_path_factory.mktemp("linters")
    for tool in ("norminette", "flake8", "mypy"):
        (folder / tool).write_text(
            f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m {tool} "$@"\n'
        )
        (folder / tool).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("MYPY_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "mypy"))


@pytest.fixture
def verdicts(cli, linters):
    """The cases of a run that did not pass, by their name within the group `project`."""
    need("make", "cc", "nm")

    def run(folder, *flags):
        outcome = cli("test", folder, "--format", "json", *flags)
        assert outcome.out, outcome.err
        cases = {case["name"].removeprefix("project/"): case for case in outcome.json["cases"]}
        return {name: case for name, case in cases.items() if case["result"] != "pass"}

    return run


def calling(call):
    return "main.c", RETURN, f"\t{call};\n{RETURN}"


CORRECT = {
    "plain": [],
    "objects-in-a-hidden-folder": [("Makefile", "%.o", ".build/%.o")],
    "optimised-and-hardened": [
        ("Makefile", "-Werror", "-Werror -O2 -D_FORTIFY_SOURCE=2 -fstack-protector-all"),
        ("libft/Makefile", "-Werror", "-Werror -O2"),
    ],
    "no-objects": [
        ("Makefile", "$(NAME): $(OBJ)", "$(NAME): $(SRC)"),
        ("Makefile", "$(CC) $(OBJ)", "$(CC) $(CFLAGS) $(SRC)"),
    ],
    "bonus-rule-and-ignored-file": [
        ("Makefile", "re: ", "bonus:\n\t$(MAKE) SRC=main_bonus.c\nre: "),
        ("main_bonus.c", SO_LONG["main.c"].replace("mlx_init())", "rand())")),
        (".gitignore", "notes/\n"),
        ("notes/try.c", "int main(){}"),
    ],
    "own-code-in-a-folder-named-mlx42": [
        ("Makefile", "= main.c", "= main.c mlx42/ft_strlen.c"),
        ("mlx42/ft_strlen.c", SO_LONG["libft/ft_strlen.c"]),
    ],
    "program-in-bin": [("Makefile", "= so_long", "= bin/so_long"), ("bin/.keep", "")],
    "cub3d": [
        CUB3D,
        calling('printf("hello\\n")'),
        ("main.c", "// No", "static const int\tg_side = 1;\n\n// No"),
        ("main.c", "write(1,", "write(g_side,"),
        ("README.md", README),
    ],
}


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_repository_passes(verdicts, name):
    assert verdicts(write_repository(SO_LONG, *CORRECT[name]), "--only", "project") == {}


FAULTS = {
    "no-makefile": ("build", "no Makefile", ("Makefile", None)),
    "warning": ("build", "unused variable", calling("int\tunused")),
    "forgotten-source": ("build", "mlx_setup.o", ("Makefile", "= main.c", "= main.c mlx_setup.c")),
    "wrong-name": ("build", "built solong, not so_long", ("Makefile", "so_long", "solong")),
    "clean-comes-first": ("build", "built no so_long", ("Makefile", "all: $", "clean:\nall: $")),
    "no-werror": ("flags", "main.c: compiled without -Werror", ("Makefile", " -Werror", "")),
    "flags-unused": ("flags", "-Wall, -Wextra and", ("Makefile", "$(CFLAGS) ", "")),
    "libft-flags": ("flags", "libft/ft_strlen.c", ("libft/Makefile", "-Wextra", "")),
    "phony-name": ("relink", "linked so_long again", ("Makefile", ".PHONY:", ".PHONY: $(NAME)")),
    "phony-libft": ("relink", "linked so_long again", ("Makefile", ".PHONY:", ".PHONY: $(LIBS)")),
    "no-all": ("all", "No rule", ("Makefile", "all: $(NAME)\n", ""), ("Makefile", "Y: all", "Y:")),
    "no-re": ("re", "did not compile", ("Makefile", "re: fclean all\n", "")),
    "re-only-cleans": ("re", "there is no so_long", ("Makefile", "fclean all\n", "fclean\n")),
    "clean-leaves": ("clean", "left main.o", ("Makefile", "rm -f $(OBJ)", "rm -f obj/*.o")),
    "clean-removes": ("clean", "removed so_long", ("Makefile", "-f $(OBJ)", "-f $(OBJ) $(NAME)")),
    "fclean-leaves": ("fclean", "left so_long", ("Makefile", "-f $(NAME)", "-f")),
    "fclean-alone": ("fclean", "left main.o", ("Makefile", "fclean: clean", "fclean:")),
    "spaces": ("norm", "libft/ft_strlen.c:", ("libft/ft_strlen.c", "\tlength = 0", "  length = 0")),
    "global": ("norm", "main.c:22: a global", ("main.c", "// No", "int\tg_moves;\n\n// No")),
    "own-mlx-folder": ("norm", "src/mlx/draw.c", ("src/mlx/draw.c", "int main(){}\n")),
    "strlen": ("functions", "strlen (main.c:27)", calling("exit(strlen(argv[0]))")),
    "fprintf": ("functions", "fprintf (main.c:27)", calling('fprintf(stderr, "Error\\n")')),
    "through-libft": ("functions", "rand (libft/", calling("int ft_random(void); ft_random()")),
    "atoi-at-O2": ("functions", "atoi", calling("exit(atoi(*argv))"), ("Makefile", "-Wall", "-O2")),
    "no-objects": ("functions", "usleep", calling("usleep(1)"), *CORRECT["no-objects"]),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_in_a_c_repository_is_found(verdicts, name):
    check, words, *changes = FAULTS[name]
    found = verdicts(
        write_repository(SO_LONG, *changes), "--game=so_long", f"--only=project/{check}"
    )
    assert {name: case["result"] for name, case in found.items()} == {check: "wrong-project"}
    assert words in f"{found[check]['detail']} {found[check]['output']}"


OPEN = {
    "printf-in-so-long": ("functions", "disputed", calling('printf("hello\\n")')),
    "bonus-file": (
        "functions",
        "disputed",
        ("Makefile", "= main.c", "= main.c a_bonus.c"),
        ("a_bonus.c", "int rand(void);\nint roll(void) { return rand(); }\n"),
    ),
    "libft-not-cleaned": ("clean", "disputed", ("Makefile", "\t$(MAKE) -C libft clean\n", "")),
    "no-readme": ("readme", "disputed", CUB3D),
    "bold-first-line": ("readme", "disputed", CUB3D, ("README.md", README.replace("*", "**"))),
    "no-resources": ("readme", "disputed", CUB3D, ("README.md", README.replace("Resources", ""))),
    "mlx-not-installed": ("build", "not-checked", ("Makefile", "-lm ", "-lmlx_absent ")),
    "mlx-not-fetched": ("build", "not-checked", ("Makefile", "mlx/", "minilibx-linux/")),
    "no-mlx-header": ("build", "not-checked", ("main.c", "<math.h>", '"../absent/mlx.h"')),
    "no-such-compiler": ("build", "not-checked", ("Makefile", "$(CC)", "clang-0")),
}


@pytest.mark.parametrize("name", OPEN)
def test_what_is_left_open_or_missing_here_is_no_failure(verdicts, name):
    check, result, *changes = OPEN[name]
    found = verdicts(write_repository(SO_LONG, *changes), f"--only=project/{check}")
    assert {name: case["result"] for name, case in found.items()} == {check: result}


def test_a_built_folder_is_built_afresh_and_left_untouched(verdicts):
    changes = *CORRECT["objects-in-a-hidden-folder"], ("Makefile", " -Werror", "")
    folder = write_repository(SO_LONG, *changes)
    subprocess.run(["make", "-C", folder], check=True, capture_output=True)
    os.utime(f"{folder}/main.c", (2e9, 2e9))  # from a machine whose clock is ahead
    before = contents(folder)
    assert list(verdicts(folder, "--only", "project")) == ["flags"]
    assert contents(folder) == before


PYTHON_FAULTS = {
    "no-program": ("program", ("a_maze_ing.py", None)),
    "no-configuration": ("configuration", ("config.txt", None)),
    "no-readme": ("readme", ("README.md", None)),
    "empty-readme": ("readme", ("README.md", "\n")),
    "no-license": ("license", ("LICENSE.md", None)),
    "package-in-dist": (
        "package",
        ("mazegen-1.0.0-py3-none-any.whl", None),
        ("dist/mazegen-1.whl", ""),
    ),
    "rule-only-in-phony": ("makefile", ("Makefile", "lint:\n", "")),
    "unused-import": ("flake8", ("mazegen/grid.py", "import os\n")),
    "no-annotation": ("mypy", ("a_maze_ing.py", " -> None", "")),
}


@pytest.mark.parametrize("name", PYTHON_FAULTS)
def test_a_fault_in_a_python_repository_is_found(verdicts, name):
    check, *changes = PYTHON_FAULTS[name]
    folder = write_repository(A_MAZE_ING, *changes)
    found = verdicts(folder, "--game=amazeing", f"--only=project/{check}")
    assert {name: case["result"] for name, case in found.items()} == {check: "wrong-project"}


def test_a_correct_python_repository_passes_whatever_a_clone_would_lack(verdicts):
    unseen = (
        ("env/pyvenv.cfg", ""),
        ("env/a.py", "x=1"),
        (".gitignore", "build/"),
        ("build/a.py", "x=1"),
    )
    folder = write_repository(A_MAZE_ING, *unseen)
    before = contents(folder)
    assert verdicts(folder, "--only", "project") == {}
    assert contents(folder) == before


def test_the_older_subject_asks_for_no_licence(cli, only_tools):
    only_tools("env")
    folder = write_repository(A_MAZE_ING, ("LICENSE.md", None))
    assert cli("test", folder, "--only=project", "--set", "subject=old").status == 0


def test_a_run_of_the_project_alone_says_that_the_program_was_not_run(cli):
    report = cli("test", write_repository(A_MAZE_ING), "--only", "project/readme").out
    assert "Not checked:\n  the program itself, which was not run\n" in report


def test_mypy_errors_that_a_missing_package_causes_are_no_failure(verdicts):
    source = "import absent\n\n\ndef side() -> int:\n    return absent.side()\n"
    found = verdicts(write_repository(A_MAZE_ING, ("a.py", source)), "--only", "project/mypy")
    assert (found["mypy"]["result"], "absent" in found["mypy"]["detail"]) == ("not-checked", True)


def test_a_missing_linter_is_named_with_its_command(cli, only_tools):
    only_tools("env")
    report = cli("test", write_repository(A_MAZE_ING), "--only", "project").out
    for tool in ("flake8", "mypy"):
        assert f"project/{tool}: {tool} is not installed; `pipx install {tool}`" in report
    report = cli("test", write_repository(SO_LONG, folder="c"), "--only", "project/norm").out
    assert "`pipx install norminette`" in report


def test_the_built_program_is_played_and_run_under_valgrind(verdicts):
    need("Xvfb", "valgrind")
    files = {
        name: (PROGRAMS / name).read_text()
        for name in os.listdir(PROGRAMS)
        if name.endswith((".c", ".h"))
    }
    files |= {f"sprites/{name}.xpm": "/* XPM */" for name in ("wall", "player")}
    files["Makefile"] = "so_long:\n\tcc -w -DQUIRK=LEAKS so_long.c -o $@ -lX11\n"
    found = verdicts(write_repository(files), *only("arguments/none", "play/escape"))
    assert list(found) == ["leaks/arguments/none"]
    leak = found["leaks/arguments/none"]
    assert leak["place"].startswith("window.h:")  # though the Makefile has no -g
    assert leak["repeat"].startswith("mapkit test repo ")


def test_a_program_alone_builds_nothing_and_a_stray_folder_is_refused(cli):
    write_repository(SO_LONG)
    assert "build it first" in cli("test", "repo/so_long").err
    assert not list(Path("repo").rglob("*.o"))
    os.mkdir("notes")
    assert "does not look like a project" in cli("test", "notes").err
    assert "did you mean 'project/norm'" in cli("test", "repo", "--only", "project/nrom").err
