"""A game with jumps in the window and the terminal."""

from itertools import pairwise

import pytest
from PIL import Image

from mapkit.core.engine import Body
from mapkit.core.grid import Grid
from mapkit.play.camera import trailing
from mapkit.play.controller import Controller
from mapkit.play.playthrough import Playthrough
from mapkit.play.terminal.screen import Screen
from mapkit.tasks.load import Loader
from tests.declared.tables import stored
from tests.playing.test_campaign import use
from tests.playing.test_controller import texts
from tests.side.levels import gap, held, ledge, side_level, table
from tests.support import press, wait_until

FRAME = 1 / 60
TRACK = ["." * 120, "." * 120, "..@" + "." * 116 + ">", "#" * 120]


class Sitting:
    """A controller on a clock that the test moves."""

    def __init__(self, level, path=None):
        self.now = 0.0
        self.play = Playthrough(level, 0, path, clock=lambda: self.now)
        self.controller = Controller(Loader())
        self.controller.begin(self.play)
        self.on_frame = lambda: None

    @property
    def body(self):
        return self.play.side_view.body(self.play.state)

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self.now += FRAME
            self.controller.tick()
            self.on_frame()

    def type(self, keys, pause=0.04):
        """Send keys as a terminal does, with no releases."""
        for key in keys:
            self.controller.key(key)
            self.wait(pause)

    def in_window(self, root):
        from mapkit_editor.ui.play.window import PlayWindow

        player = PlayWindow(root, self.controller, lambda line: None, lambda line: None).player
        wait_until(lambda: root.focus_get() is player.board, root.update)
        root.update()
        self.on_frame = player.refresh
        return player


def test_the_player_falls_with_no_key_down_and_r_starts_again():
    sitting = Sitting(side_level("@.>/..#"))
    sitting.wait(2)
    assert sitting.controller.menu.title == "Game over"
    sitting.controller.key("r")
    assert (sitting.controller.menu, sitting.body.y) == (None, 0)
    assert sitting.controller.legend()[-3:] == [("r", "Restart"), ("m", "Menu"), ("Esc", "Quit")]


def test_a_campaign_goes_on_to_the_next_level_and_speaks_of_no_moves():
    stored(table(), "@.>/###", "1.own")
    stored(table(), "@..>/####", "2.own")
    controller = Controller(Loader(mixed=True))
    controller.open(".")
    for _ in range(2):
        use(controller, "r")
        controller.play.state = held(controller.play.state, "d", 60)
        controller.tick()
        assert "best" not in " ".join(controller.menu.lines)
    assert use(controller, "Next level").level_name == "2.own"
    assert [entry.note for entry in use(controller, "m", "Levels").menu.entries] == ["won", ""]


def test_a_released_key_stops_the_runner_within_a_quarter_of_a_tile():
    sitting = Sitting(side_level(TRACK))
    sitting.controller.key("right", until_released=True)
    sitting.wait(1)
    sitting.controller.release("right")
    released_at = sitting.body.x
    sitting.wait(1)
    assert released_at > 5
    assert sitting.body.x - released_at < 0.25


def test_a_jump_key_that_repeats_under_x11_makes_one_full_jump():
    sitting, heights = Sitting(side_level([".."] * 5 + ["@>", "##"])), []
    sitting.on_frame = lambda: heights.append(5 - sitting.body.y)
    for _ in range(40):
        sitting.controller.key(" ", until_released=True)
        sitting.wait(2 * FRAME)
        sitting.controller.release(" ")
        sitting.wait(FRAME)
    assert max(heights) > 3
    assert not any(heights[60:])


def test_in_a_terminal_a_tap_goes_about_a_tile_and_does_not_steer_a_fall():
    sitting = Sitting(side_level(["@....>", "#.....", *["......"] * 9, "######"]))
    sitting.type("d", pause=1)
    assert 0.5 < sitting.body.x < 1
    sitting.type("d", pause=2)
    assert (sitting.body.x < 2, sitting.body.y) == (True, 10)


@pytest.mark.parametrize(("up", "across"), [(1, 2), (3, 4), (5, 8)])
def test_in_a_terminal_the_highest_ledge_and_the_widest_gap_can_be_made(up, across):
    sitting = Sitting(side_level(ledge(up), up, across))
    sitting.type("d" * 10 + "w", pause=0.04)
    sitting.wait(2)
    assert sitting.play.state.outcome == "won"
    sitting = Sitting(side_level(gap(across), up, across))
    while sitting.body.x < 1.4:
        sitting.type("d")
    sitting.type(" ", pause=2)
    assert sitting.play.state.outcome == "won"


def test_in_a_terminal_a_jump_ends_the_run_on_landing_and_s_drops_straight_down():
    sitting = Sitting(side_level(TRACK))
    sitting.type("dw", pause=0.04)
    sitting.wait(3)
    assert 6 < sitting.body.x < 8
    landed_at = sitting.body.x
    sitting.type("dws", pause=0.1)
    sitting.wait(3)
    assert 0.5 < sitting.body.x - landed_at < 2


def test_the_terminals_view_scrolls_a_cell_at_a_time():
    sitting, columns = Sitting(side_level(TRACK)), []
    screen = Screen(sitting.controller)

    def look():
        glyph = sitting.body.look.glyph.strip()
        columns.extend(
            line.index(glyph) for line in texts(screen.lines(60, 20, 0)) if glyph in line
        )

    sitting.on_frame = look
    sitting.type("d" * 300)
    assert sitting.body.x > 40
    assert columns == sorted(columns)
    assert 30 <= columns[-1] <= 36


@pytest.mark.parametrize(("columns", "rows"), [(200, 3), (21, 200), (20, 16), (1000, 1000)])
def test_the_camera_covers_the_screen_with_the_same_number_of_cells(columns, rows):
    grid, placement, shapes = Grid.filled(columns, rows, 1), None, set()
    for step in [*range(1000), *range(1000, -1, -1)]:
        body = Body(None, step * (columns - 1) / 1000, step * (rows - 1) / 1000, False, False)
        placement = trailing(placement, grid, body, 32, 650, 500)
        window, (x, y) = placement.window, placement.corner_of(0)
        shapes.add(window[2:])
        assert window.clipped(grid.bounds) == window
        assert 0 <= x + round(body.x * 32) <= 650 - 32
        assert 0 <= y + round(body.y * 32) <= 500 - 32
        assert columns <= 20 or placement.left <= 0 <= placement.left + 32 * window.width - 650
        assert rows <= 15 or placement.top <= 0 <= placement.top + 32 * window.height - 500
    assert len(shapes) == 1


def test_the_window_scrolls_evenly_under_the_runner(root):
    sitting = Sitting(side_level(TRACK))
    board = sitting.in_window(root).board
    items, corners = board.find_all(), []
    press(root, "d")
    sitting.wait(4)
    for _ in range(60):
        sitting.wait(FRAME)
        corners.append(board.placement.corner_of(0)[0])
        assert board.coords(items[0]) == [board.placement.left, board.placement.top]
        runner = corners[-1] + sitting.body.x * board.placement.cell_width
        assert board.coords("body")[0] == pytest.approx(runner, abs=0.5)
    strides = [before - after for before, after in pairwise(corners)]
    assert 0 < min(strides) >= max(strides) - 1
    assert board.find_all() == items


def test_the_users_sprite_faces_the_way_that_the_player_runs(root):
    Image.frombytes("RGB", (2, 1), b"\0\0\0\xff\0\0").resize((8, 8), 0).save("hero.png")
    text = table().replace('is = "player"', 'is = "player", sprite = "hero.png"')
    path = stored(text, "/".join(TRACK))
    sitting = Sitting(Loader().load(path).level, path)
    board = sitting.in_window(root).board

    def left_side():
        pixel = root.tk.call(board.itemcget("body", "image"), "get", 1, 1)
        return tuple(map(int, root.tk.splitlist(pixel)))

    assert left_side() == (0, 0, 0)
    press(root, "a")
    sitting.wait(0.1)
    assert left_side() == (255, 0, 0)


def test_a_jump_key_that_is_down_at_the_end_does_not_choose_in_the_menu(root):
    sitting = Sitting(side_level("###/@.>/###"))
    player = sitting.in_window(root)
    press(root, "d", "space")
    sitting.wait(1)
    assert player.card.menu.title == "Victory!"
    waited = []
    root.after(600, waited.append, True)
    wait_until(lambda: waited, lambda: press(root, "space"))
    assert sitting.controller.play is sitting.play
    player.board.event_generate("<KeyRelease-space>")
    wait_until(lambda: root.focus_get() is player.card.buttons["Play again"], root.update)
