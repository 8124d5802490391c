"""The terminal player, in a real pseudo-terminal."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
from contextlib import suppress

import pyte
import pytest

from mapkit.games import BUILT_IN
from tests.cub3d import scenes
from tests.support import MAPKIT, every_winnable_game, wait_until, winning_keys

UP, DOWN, RIGHT, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\r", "\x1b"
ROOM = "1111111/1P0C001/10110E1/1111111"


class Terminal:
    def __init__(self, arguments, environment):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.settings = termios.tcgetattr(self.slave)
        self._set_size(80, 24)
        self.process = subprocess.Popen(
            [*MAPKIT, "play", *map(str, arguments)],
            env={**os.environ, "TERM": "xterm-256color", **environment},
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
        )

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def pump(self):
        while select.select([self.master], [], [], 0)[0]:
            data = os.read(self.master, 1 << 16)
            self.raw += data
            self.stream.feed(data)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def see(self, words):
        with suppress(AssertionError):
            wait_until(lambda: words in self.text, self.pump)
        assert words in self.text

    def type(self, keys, then_see=None):
        os.write(self.master, keys.encode())
        if then_see:
            self.see(then_see)

    def status(self):
        """The exit status, having checked that the terminal is as it was."""
        wait_until(lambda: self.process.poll() is not None, self.pump)
        self.pump()
        assert termios.tcgetattr(self.slave) == self.settings
        assert self.raw.rfind(b"\x1b[?1049l") > self.raw.rfind(b"\x1b[?1049h")
        assert b"Traceback" not in self.raw
        return self.process.returncode


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, see="Moves", **environment):
        opened.append(Terminal(arguments, environment))
        opened[-1].see(see)
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.master)
        os.close(each.slave)


@every_winnable_game
def test_each_game_is_played_to_a_win(terminal, write, game):
    text, options, keys = winning_keys(game)
    path = write(f"map{game.extension}", text)
    player = terminal(path, "--terminal", *(f"--set={name}" for name in options))
    player.type(keys, then_see="Victory!")
    player.type(ENTER, then_see="Moves 0")
    player.type(ESCAPE)
    assert player.status() == 0


def test_with_no_display_it_says_so_and_plays_here(terminal, write):
    player = terminal(write("a.ber", ROOM))
    assert b"no display, so playing in the terminal" in player.raw
    assert b"38;5;" in player.raw


def test_it_is_readable_without_colour(terminal, write):
    player = terminal(write("a.ber", ROOM), "--terminal", NO_COLOR="1")
    player.see("##@@  ()    ##")
    assert b"38;5;" not in player.raw


def test_a_large_map_scrolls_and_follows_a_resize(terminal, write):
    wall = "1" * 100
    player = terminal(write("a.ber", f"{wall}/1P{'0' * 95}CE1/{wall}"), "--terminal")
    assert "[]" not in player.text
    player.type("d" * 90, then_see="()[]##")
    player.resize(30, 8)
    player.see("too small")
    player.resize(210, 30)
    player.see("#" * 200)
    player.see("Moves 90")


def test_menu_undo_save_and_resume(terminal, write):
    player = terminal(write("a.ber", ROOM), "--terminal")
    player.type("d" + RIGHT + "d", then_see="Moves 3")
    player.type("u", then_see="Moves 2")
    player.type("m", then_see="Save and quit")
    player.type(DOWN + DOWN + ENTER)
    assert player.status() == 0

    player = terminal("--terminal", see="Resume Game")
    player.type(DOWN + ENTER, then_see="Collected 1/1  Moves 2")
    player.type("?", then_see="Hint: right (d), 3 moves")
    player.type("m" + DOWN + ENTER, then_see="Collected 0/1  Moves 0")


def test_a_new_game_with_options(terminal):
    player = terminal("--terminal", see="(Resume Game)")
    place = [game.name for game in BUILT_IN].index("labirinto")
    player.type(ENTER + DOWN * place + ENTER, then_see="Corners")
    player.type(UP * 3 + "nw,up" + DOWN * 3 + ENTER, then_see="two to four different corners")
    player.type(UP * 3 + "\x7f\x7fse,sw" + DOWN * 3 + ENTER, then_see="P3 HP 5/5")


def test_2048_moves_when_idle(terminal):
    terminal("--game", "2048", "--terminal", "--set", "idle-seconds=0.3").see("moved for you")


@pytest.mark.parametrize(
    ("number", "status"), [(None, 130), (signal.SIGTERM, 143), (signal.SIGINT, 130)]
)
def test_the_terminal_is_restored_on_every_way_out(terminal, write, number, status):
    player = terminal(write("a.ber", ROOM), "--terminal")
    player.process.send_signal(number) if number else player.type("\x03")
    assert player.status() == status


def test_a_campaign_with_its_level_list(terminal, write):
    write("maps/1.ber", "11111/1PCE1/11111"), write("maps/2.ber", ROOM)
    player = terminal("maps", "--terminal", see="1.ber (1 of 2)")
    player.type("dd", then_see="Next level")
    player.type(ENTER, then_see="2.ber (2 of 2)")
    player.type("m" + DOWN * 3 + ENTER, then_see="best: 2 moves")
    player.type(UP + ENTER, then_see="1.ber (1 of 2)")


def test_a_scene_is_drawn_in_half_blocks_and_walked_through(terminal, write):
    header = scenes.HEADER.replace("1,2,3", "255,0,0").replace("4,5,6", "0,0,255")
    scene = write("a.cub", scenes.text("111/101/101/101/101/1N1/111", header).encode())
    player = terminal(scene, see="No image was found", COLORTERM="truecolor", PYTHONUTF8="1")
    assert "\N{UPPER HALF BLOCK}" in player.text
    column = [player.screen.buffer[row][40].bg for row in range(24)]
    assert column.index("0000ff") < column.index("ff0000")

    def hold():
        player.type("w")
        player.pump()

    wait_until(lambda: "Row 2, column 2" in player.text, hold)
    player.type(ESCAPE)
    assert player.status() == 0


@pytest.mark.parametrize(
    "environment", [{"NO_COLOR": "1"}, {"PYTHONIOENCODING": "ascii"}], ids=["plain", "ascii"]
)
def test_a_scene_shows_in_a_poor_terminal(terminal, write, environment):
    player = terminal(write("a.cub", scenes.text().encode()), see="Facing north", **environment)
    assert player.text.isascii()
    assert "?" not in player.text
    looks = {(cell.data, cell.bg) for cell in player.screen.buffer[8].values()}
    assert len(looks) > 2


def test_a_click_walks_and_a_move_is_redone(terminal, write):
    player = terminal("--terminal", write("a.ber", ROOM), see="Click Walk")
    top = next(row for row, line in enumerate(player.screen.display) if "####" in line)
    left = player.screen.display[top].index("#")
    player.type(f"\x1b[<0;{left + 2 * 4 + 1};{top + 2 + 1}M", then_see="Moves 4")
    player.type("u", then_see="Moves 3")
    player.type("rd", then_see="You won in 5 moves")
