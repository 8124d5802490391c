"""The store of old bytes behind `mapkit fix --undo`."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import mapkit
from mapkit.core.errors import MapkitError
from mapkit.formats.disk import write_file
from mapkit.formats.locations import data_folder
from mapkit.tasks import undo as store
from mapkit.tasks.undo import Journal, undo
from tests.support import MAPKIT, ROOT, not_on_windows, text_of

CUT_OFF = "111111/1PE1C1/111111/"


def run(**files):
    with Journal().keeping(files):
        for name, data in files.items():
            write_file(name, data)


def journals():
    return sorted(Path(data_folder("undo")).glob("*.jsonl"))


def test_each_undo_goes_one_run_further_back(write):
    a, b = write("a", b"a0\xff"), write("b", b"b0")
    run(a=b"a1", b=b"b1", c=b"new")
    run(a=b"a2")
    assert undo().restored == [str(a.resolve())]
    assert (a.read_bytes(), b.read_bytes()) == (b"a1", b"b1")
    undo()
    assert (a.read_bytes(), b.read_bytes()) == (b"a0\xff", b"b0")
    with pytest.raises(MapkitError, match="nothing to undo"):
        undo()


def test_a_changed_file_is_left_until_the_change_is_reverted(write):
    a, b = write("a", b"a0"), write("b", b"b0")
    run(b=b"b1")
    run(a=b"a1")
    a.write_bytes(b"mine")
    assert undo() == ([], [str(a.resolve())], [])
    assert undo().restored == [str(b.resolve())]
    assert a.read_bytes() == b"mine"
    a.write_bytes(b"a1")
    undo()
    assert a.read_bytes() == b"a0"


def test_a_file_that_became_a_link_is_not_written_through(write):
    a, other = write("a", b"a0"), write("other", b"a1")
    run(a=b"a1")
    a.unlink()
    a.symlink_to(other)
    assert undo().changed
    assert other.read_bytes() == b"a1"


def test_a_run_that_replaced_nothing_is_not_kept(write):
    write("a", b"a0")
    with Journal().keeping({"a": b"never written"}):
        assert journals()
    run(a=b"a0")
    assert not journals()


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line[:40],
        lambda line: b"[]",
        lambda line: b"\xff\0",
        lambda line: line.replace(b'"old": "eA', b'"old": "eB'),
    ],
)
def test_a_damaged_backup_costs_no_other(write, damage):
    a, b = write("a", b"a0"), write("b", b"b0")
    run(a=b"a1", b=b"b1")
    first, second = journals()[0].read_bytes().splitlines()
    journals()[0].write_bytes(damage(first) + b"\n" + second + b"\n")
    assert "damaged" in str(undo().errors)
    assert (a.read_bytes(), b.read_bytes()) == (b"a1", b"b0")
    assert not journals()


def test_a_journal_of_a_newer_mapkit_is_left(write):
    journal = write(data_folder("undo", "1.jsonl"), b'{"version": 2}\n')
    with pytest.raises(MapkitError, match="newer mapkit"):
        undo()
    assert journal.exists()


def test_version_1_opens(write):
    stored = (ROOT / "tests/stored/undo-1/1.jsonl").read_bytes()
    here = json.dumps(os.path.abspath("a.ber")).encode()
    write(data_folder("undo", "1.jsonl"), stored.replace(b'"/project/a.ber"', here))
    path = write("a.ber", b"11111\n1PCE1\n11111\n")
    undo()
    assert path.read_bytes() == b"11111\r\n1pCE1\r\n11111\r\n"


def test_the_oldest_runs_go_past_either_limit(write, monkeypatch):
    assert store.MAX_RUNS >= 20
    monkeypatch.setattr(store, "MAX_RUNS", 11)
    a = write("a", b"0")
    for number in range(1, 14):
        run(a=b"%d" % number)
    assert sorted(int(journal.stem) for journal in journals()) == list(range(3, 14))
    monkeypatch.setattr(store, "MAX_STORE_BYTES", 1)
    run(a=b"last")
    assert len(journals()) == 1
    undo()
    assert a.read_bytes() == b"13"


def test_a_write_within_a_project_follows_no_link_out_of_it(write):
    outside, inside = write("project-2/keep", b"kept"), write("project/real", b"old")
    os.symlink("../project-2/keep", "project/file")
    os.symlink("../project-2", "project/folder")
    os.symlink("../project-2/new", "project/dangling")
    os.symlink("real", "project/near")
    for name in ("file", "folder/keep", "dangling"):
        with pytest.raises(MapkitError, match="out of the project"):
            write_file(f"project/{name}", b"new", within="project")
    write_file("project/near", b"new", within="project")
    assert (outside.read_bytes(), inside.read_bytes()) == (b"kept", b"new")
    assert os.listdir("project-2") == ["keep"]


@not_on_windows("a process cannot catch another's signal")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_a_signal_in_the_middle_of_a_write_leaves_no_temporary_file(write, ending):
    path, number = write("a", b"old"), signal.Signals[ending]
    program = (
        "import os, signal; from mapkit.formats.disk import writing\n"
        f"signal.signal({number.value}, signal.SIG_DFL)\n"  # under nohup it is ignored
        f"with writing('a'): os.kill(os.getpid(), {number.value})"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == -number
    assert (os.listdir(), path.read_bytes()) == (["a"], b"old")


def test_a_repair_names_undo_which_takes_it_back(cli, write):
    a, b = write("maps/a.ber", CUT_OFF), write("other/b.ber", CUT_OFF)
    old = a.read_bytes()
    assert "--undo" not in cli("fix", ".", "--repair", "--diff").err
    assert "`mapkit fix --undo`" in cli("fix", ".", "--repair").out
    assert cli("fix", "--undo", "maps") == (0, "maps/a.ber: put back\nPut back 1 file.\n", "")
    assert old == a.read_bytes() != b.read_bytes()
    assert cli("fix", "--undo", "maps").status == 2
    b.write_bytes(b"mine")
    result = cli("fix", "--undo")
    assert (result.status, b.read_bytes()) == (1, b"mine")
    assert "other/b.ber: left as it is" in result.out
    assert cli("fix", "--undo").status == 2
    assert cli("fix").status == cli("fix", "--undo", "--diff").status == 2


def test_with_no_store_a_repair_is_not_made_but_a_safe_fix_is(cli, write, monkeypatch):
    monkeypatch.setenv("MAPKIT_DATA", str(write("a file", b"")))
    path = write("a.ber", CUT_OFF + "/")
    result = cli("fix", "--repair", path)
    assert (result.status, path.read_text()) == (2, text_of(CUT_OFF + "/"))
    assert "cannot keep the old bytes" in result.err
    assert "cannot be undone" in cli("fix", path).err
    assert path.read_text() == text_of(CUT_OFF)


@pytest.mark.parametrize("failure", ["os.kill(os.getpid(), 9)", "raise OSError(28, 'No space')"])
@pytest.mark.parametrize("syncs", range(4))
def test_a_kill_or_a_full_disk_leaves_the_old_file_or_its_undo(cli, write, failure, syncs):
    """The run fails at each wait for the disk in turn: the journal's, and then each file's."""
    paths = [write(f"{name}.ber", CUT_OFF) for name in "abc"]
    program = f"""
import os, sys, mapkit.cli, mapkit.tasks.fix_run
mapkit.tasks.fix_run._BATCH_SECONDS = 1e9
def fsync(descriptor, calls=[]):
    calls.append(descriptor)
    if len(calls) > {syncs}:
        if len(calls) == 1:
            os.ftruncate(descriptor, 50)
        {failure}
os.fsync, sys.argv = fsync, ["mapkit", "fix", "--repair", "."]
mapkit.cli.main()
"""
    killed = 9 if sys.platform == "win32" else -9
    status = subprocess.run([sys.executable, "-c", program], capture_output=True).returncode
    assert status in (2, killed)
    repaired = [path for path in paths if path.read_text() != text_of(CUT_OFF)]
    assert len(repaired) == max(0, syncs - 1)
    assert all(mapkit.validate(path).valid for path in repaired)
    cli("fix", "--undo")
    assert {path.read_text() for path in paths} == {text_of(CUT_OFF)}


def test_two_runs_at_once_are_both_kept(cli, write):
    paths = [write(f"{folder}/{number}.ber", CUT_OFF) for folder in "ab" for number in range(20)]
    commands = ([*MAPKIT, "fix", "--repair", folder] for folder in "ab")
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [each.wait() for each in runs] == [0, 0]
    assert [cli("fix", "--undo").out.count("put back") for _ in range(3)] == [20, 20, 0]
    assert {path.read_text() for path in paths} == {text_of(CUT_OFF)}
