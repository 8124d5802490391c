"""What differs between systems, simulated on the one at hand. Tk's differences are elsewhere."""

import errno
import io
import ntpath
import os
import pickle
import platform
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import tomlkit
import yaml
from packaging.requirements import Requirement

import mapkit
from mapkit.check import github
from mapkit.cli import _is_closed_pipe, _prepare_streams
from mapkit.core.errors import MapkitError
from mapkit.formats import disk
from mapkit.init import ci
from mapkit.tasks import background_solver, export
from mapkit.tasks.load import Loader
from mapkit.tasks.solve import first_state
from mapkit_editor import launch
from mapkit_editor.model import program
from mapkit_editor.model.session import Session
from tests.editing.support import opened
from tests.support import HAS_X11, ROOT, level_of, not_on_windows, wait_until

ROOM = "111111/1P0CE1/111111"
MINOR = sys.version_info.minor
UV = "`uv tool install --force --managed-python .`"


def test_the_solver_leaves_standard_input_free_for_its_libraries():
    """On Windows, numpy cannot load while a thread reads standard input."""
    worker = (
        "import os, types; from mapkit.tasks import background_solver as solver\n"
        "def routes(state, deadline): print('noise', flush=True); yield os.read(0, 1)\n"
        "solver.solver_of = lambda game: types.SimpleNamespace(routes=routes)\n"
        "solver.serve()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", worker], **pipes) as process:
        pickle.dump((first_state(level_of(ROOM)), 0), process.stdin)
        process.stdin.flush()
        process.wait(60)
        assert pickle.load(process.stdout) == b""


def test_on_windows_a_script_is_run_by_python(write, monkeypatch):
    script = write("game.PY", "")
    script.chmod(0o755)
    monkeypatch.setattr(program, "sys", SimpleNamespace(platform="win32", executable="python.exe"))
    monkeypatch.setenv("PATH", "")
    assert program._command("game.PY") == ["python.exe", "-u", "game.PY"]


def test_a_script_runs_on_the_map_until_it_is_stopped(write):
    source = b"import sys, time; print(open(sys.argv[1]).read().split()[1]); time.sleep(60)"
    script = write("my game.py", source).absolute()
    run = program.ProgramRun(str(script), opened(write("a.ber", ROOM)).document)
    wait_until(lambda: run.output == "1P0CE1\n")
    assert run.ending == "Running..."
    run.stop()
    assert run.ending == "Stopped"


def test_a_script_can_print_what_the_code_page_lacks(write, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    script = write("maze.py", "print('é█')").absolute()
    run = program.ProgramRun(str(script), opened(write("a.ber", ROOM)).document)
    wait_until(lambda: run.status is not None and run.output.endswith("\n"))
    run.stop()
    assert (run.status, run.output) == (0, "é█\n")


@pytest.mark.parametrize(
    ("system", "chosen", "written"),
    [
        ("win32", "", "é→".encode()),
        ("win32", "cp1252", b"\xe9\\u2192"),
        ("linux", "", b"\xe9\\u2192"),
    ],
)
def test_windows_writes_utf_8_to_a_pipe_unless_told_otherwise(monkeypatch, system, chosen, written):
    streams = {name: io.TextIOWrapper(io.BytesIO(), "cp1252") for name in ("stdout", "stderr")}
    monkeypatch.setattr("mapkit.cli.sys", SimpleNamespace(platform=system, **streams))
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    _prepare_streams()
    for stream in streams.values():
        print("é→", end="", file=stream, flush=True)
        assert stream.buffer.getvalue() == written


def test_github_gets_forward_slashes_on_windows(monkeypatch):
    report = mapkit.validate(mapkit.loads("111111\n1P0CE0\n111111"))
    report = replace(report, path=".\\maps\\a.ber")
    monkeypatch.setattr(github, "os", SimpleNamespace(sep="\\"))
    assert github.annotations(report)[0].startswith("::error file=maps/a.ber,")
    assert "| maps/a.ber |" in github.job_summary([report], [])


def test_a_project_on_another_drive_is_searched(cli, write, monkeypatch):
    def across_drives(path, start=os.curdir):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    write("game/mapkit.toml", "")
    folder = write("game/maps/a.ber", ROOM).parent.absolute()
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", across_drives)
        result = cli("validate", folder)
    assert (result.status, "valid" in result.out) == (0, True)


@pytest.mark.parametrize(
    "pictures",
    [
        {r"C:\maps\a.ber": r"out\a.png", r"c:\maps\old\a.ber": r"out\old\a.png"},
        {r"C:\maps\a.ber": r"out\C\maps\a.png", r"D:\maps\a.ber": r"out\D\maps\a.png"},
        {r"C:\a.ber": r"out\C\a.png", r"\\host\maps\a.ber": r"out\host_maps\a.png"},
    ],
)
def test_maps_of_several_drives_are_exported_to_a_folder_for_each(monkeypatch, pictures):
    monkeypatch.setattr(export, "os", SimpleNamespace(path=ntpath, sep="\\"))
    assert export.picture_paths(list(pictures), "out") == pictures


@pytest.fixture
def in_use(monkeypatch):
    """Make a function of `os` fail some times, as it does on Windows while a file is open."""
    monkeypatch.setattr(disk, "time", SimpleNamespace(sleep=lambda seconds: None))

    def refuse(name, winerror, times):
        real, error = getattr(os, name), PermissionError(errno.EACCES, "The file is in use")
        error.winerror = winerror
        errors = [error] * times

        def change(*paths):
            if errors and paths[-1].endswith(".ber"):
                raise errors.pop()
            real(*paths)

        monkeypatch.setattr(os, name, change)

    return refuse


def test_a_map_that_is_being_read_is_saved_renamed_and_deleted(write, in_use):
    in_use("replace", 5, times=2), in_use("rename", 32, times=2), in_use("remove", 32, times=2)
    disk.write_file(write("a.ber", ROOM), b"new")
    assert Path("a.ber").read_bytes() == b"new"
    session = Session(Loader())
    session.rename("a.ber", os.path.abspath("b.ber"))
    session.delete("b.ber")
    assert os.listdir() == []


@pytest.mark.parametrize(("winerror", "times"), [(5, 100), (None, 1)])
def test_a_lasting_refusal_is_reported_and_loses_nothing(write, in_use, winerror, times):
    in_use("replace", winerror, times)
    with pytest.raises(MapkitError, match=r"cannot write a\.ber: .he file is in use"):
        disk.write_file(write("a.ber", b"old"), b"new")
    assert (os.listdir(), Path("a.ber").read_bytes()) == (["a.ber"], b"old")


def test_a_map_is_renamed_to_another_case_on_a_disk_that_ignores_case(write, monkeypatch):
    def in_any_case(real):
        def find(path, **options):
            folder, name = os.path.split(os.path.abspath(path))
            stored = (each for each in os.listdir(folder) if each.lower() == name.lower())
            return real(os.path.join(folder, next(stored, name)), **options)

        return find

    write("a.BER", ROOM), write("b.ber", ROOM)
    session = Session(Loader())
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", in_any_case(os.stat))
        patch.setattr(os, "lstat", in_any_case(os.lstat))
        session.rename("a.BER", os.path.abspath("a.ber"))
        for taken in ("a.ber", "B.ber"):
            with pytest.raises(MapkitError, match="already exists"):
                session.rename("a.ber", os.path.abspath(taken))
    assert sorted(os.listdir()) == ["a.ber", "b.ber"]


def test_a_diff_gains_no_carriage_returns_on_windows(cli, write, monkeypatch):
    monkeypatch.setattr(os, "linesep", "\r\n")
    assert "\n+1PCE1\n" in cli("fix", write("a.ber", "11111/1PcE1/11111/"), "--diff").out


@pytest.mark.parametrize(("system", "is_quiet"), [("win32", True), ("linux", False)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, system, is_quiet):
    monkeypatch.setattr("mapkit.cli.sys", SimpleNamespace(platform=system))
    assert _is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == is_quiet
    assert not _is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.ber"))


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_solver_that_dies_before_it_reads_its_job_is_reported_alike(monkeypatch, number):
    def refuse(*data):
        raise OSError(number, os.strerror(number))

    pipe = SimpleNamespace(write=refuse)
    dead = SimpleNamespace(stdin=pipe, stdout=pipe, kill=lambda: None, communicate=refuse)
    monkeypatch.setattr(background_solver, "start_python", lambda code, talk: dead)
    crowded = level_of(f"{'1' * 24}/1P{'C' * 20}E1/{'1' * 24}")
    search = background_solver.RouteSearch(first_state(crowded))
    wait_until(search.wait)
    assert str(search.error) == "the solver's process ended without an answer"


def why_no_window():
    with pytest.raises(launch.NoWindowError) as refusal:
        launch.open_root()
    return str(refusal.value)


@not_on_windows("/usr is no place for a Python")
@pytest.mark.parametrize(
    ("system", "prefix", "release", "command"),
    [
        ("linux", "/usr", {"ID": "ubuntu", "ID_LIKE": "debian"}, "`sudo apt install python3-tk`"),
        ("linux", "/usr", {"ID": "fedora"}, "`sudo dnf install python3-tkinter`"),
        ("linux", "/usr", {"ID": "manjaro", "ID_LIKE": "arch"}, "`sudo pacman -S tk`"),
        ("linux", "/usr", {"ID": "sled", "ID_LIKE": "suse"}, f"install python3{MINOR}-tk`"),
        ("linux", "/usr", {"ID": "unheard-of"}, f"Tk: run {UV}"),
        ("linux", "/home/a/.pyenv/versions/3", {"ID": "debian"}, f"Tk: run {UV}"),
        ("linux", "conda", {"ID": "debian"}, "`conda install --force-reinstall tk`"),
        ("darwin", "/opt/homebrew/Cellar/python", {}, f"`brew install python-tk@3.{MINOR}`"),
        ("win32", "C:/Python", {}, "tcl/tk and IDLE"),
    ],
)
def test_the_remedy_for_no_tk_fits_the_python(monkeypatch, system, prefix, release, command):
    os.makedirs("conda/conda-meta")
    python = SimpleNamespace(platform=system, base_prefix=prefix, version_info=sys.version_info)
    monkeypatch.setattr(launch.remedies, "sys", python)
    monkeypatch.setattr(launch.remedies, "_is_default_python", lambda: True)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    monkeypatch.setitem(sys.modules, "tkinter", None)
    assert why_no_window().startswith("this Python has no Tk: run ")
    assert command in why_no_window()


@pytest.fixture
def tk_fails(monkeypatch):
    """Make Tk refuse to start, with a message and in an environment."""
    tk = pytest.importorskip("tkinter")

    def fail(message, **environment):
        def refuse(**options):
            raise tk.TclError(message)

        monkeypatch.setattr(tk, "Tk", refuse)
        monkeypatch.setattr(os, "environ", environment)
        return why_no_window()

    return fail


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ({"SSH_CONNECTION": "1"}, "there is no display: connect again with `ssh -X`"),
        ({"WSL_DISTRO_NAME": "Ubuntu", "DISPLAY": ":0"}, "`wsl --update`"),
        ({"WAYLAND_DISPLAY": "wayland-0"}, "XWayland"),
        ({"DISPLAY": ":9\x1b"}, "the display :9\\x1b cannot be opened: run `export DISPLAY="),
    ],
)
def test_the_remedy_for_no_display_fits_the_session(tk_fails, environment, words):
    assert words in tk_fails("couldn't connect to display", **environment)


def test_a_broken_tk_is_not_taken_for_a_missing_display(tk_fails):
    message = "Can't find a usable init.tcl in the following directories: \n /home/display"
    assert tk_fails(message).startswith(f"Tk cannot start (Can't find a usable init.tcl): run {UV}")
    assert "TCL_LIBRARY" in tk_fails(message, TCL_LIBRARY="/old")


def test_play_says_how_to_get_a_window(cli, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    result = cli("play", write("a.ber", ROOM))
    assert (result.status, "this Python has no Tk: run " in result.err) == (2, True)


@pytest.mark.skipif(not HAS_X11, reason="only a POSIX shell starts jobs so")
def test_ctrl_c_reaches_the_tests_of_a_background_job():
    check = "import signal, tests.conftest; print(signal.getsignal(signal.SIGINT).__name__)"
    command = ["sh", "-c", '"$0" -c "$1" & wait', sys.executable, check]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "default_int_handler\n"


def test_every_test_has_a_time_limit(pytestconfig):
    assert 0 < float(pytestconfig.getini("timeout")) <= 600
    assert pytestconfig.getini("timeout_method") == "thread"


@pytest.fixture
def project():

    return tomlkit.parse((ROOT / "pyproject.toml").read_bytes())["project"]


def test_no_pillow_that_loses_the_transparency_of_one_bit_pngs_is_allowed(project):
    (pillow,) = (r for r in map(Requirement, project["dependencies"]) if r.name == "pillow")
    assert list(pillow.specifier.filter(["11.0.0", "11.3.0", "12.0.0", "12.1.0"])) == ["12.1.0"]


def test_our_workflow_and_the_generated_one_keep_in_step(project):
    ours = yaml.safe_load((ROOT / ".github/workflows/test.yml").read_bytes())["jobs"]
    theirs = yaml.safe_load(ci.workflow_files(".")[ci.WORKFLOW])["jobs"]

    def actions(jobs):
        return {step["uses"] for job in jobs.values() for step in job["steps"] if "uses" in step}

    assert actions(theirs) <= actions(ours)
    assert project["requires-python"] == f">={ours['test']['strategy']['matrix']['python'][0]}"
