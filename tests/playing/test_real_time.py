"""Play in real time: keys that are held, on a clock that the test moves."""

import pytest

from mapkit.play.controller import Controller
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.load import Loader
from tests.cub3d.scenes import level, text

FRAME = 0.01
CORRIDOR = text(f"{'1' * 40}/1E{'0' * 37}1/{'1' * 40}")


class Screen:
    """Sends keys and ticks, as a window or a terminal does."""

    def __init__(self, scene=CORRIDOR):
        self.now = 0.0
        self.play = Playthrough(level(scene, doors="D"), 0, clock=lambda: self.now)
        self.controller = Controller(Loader())
        self.controller.begin(self.play)

    def strides(self, seconds, frame=FRAME):
        """How far each frame went."""
        gone = []
        for _ in range(round(seconds / frame)):
            before, self.now = self.play.state.pose.x, self.now + frame
            self.controller.tick()
            gone.append(round(self.play.state.pose.x - before, 6))
        return gone


def test_a_held_key_moves_evenly_through_its_repeats_and_stops_on_release():
    screen = Screen()
    screen.controller.key("up", until_released=True)
    strides = screen.strides(0.5)
    for _ in range(10):  # X11 releases and presses again, and a frame may come in between
        screen.controller.release("up")
        strides += screen.strides(FRAME)
        screen.controller.key("up", until_released=True)
        strides += screen.strides(0.03)
    assert set(strides) == {0.03}
    screen.controller.release("up")
    screen.strides(0.06)
    assert not any(screen.strides(0.5))


def test_keys_are_held_together():
    screen = Screen()
    for key in ("w", "left"):
        screen.controller.key(key, until_released=True)
    assert all(screen.strides(0.1))
    assert screen.play.state.pose.angle < screen.play.first.pose.angle


def test_a_tap_between_two_slow_frames_counts_and_a_stall_is_no_leap():
    screen = Screen()
    screen.controller.key("w", until_released=True)
    screen.controller.release("w")
    assert 0 < screen.strides(10, frame=10)[0] < 1


@pytest.mark.parametrize("delay", [0.25, 0.66])
def test_a_terminal_does_not_stall_before_a_key_repeats(delay):
    screen = Screen()
    screen.controller.key("w")
    slow, fast = screen.strides(delay), []
    for _ in range(20):
        screen.controller.key("w")
        fast += screen.strides(0.04)
    assert min(slow) > 0
    assert sum(slow) < 0.5
    assert set(fast) == {0.03}
    screen.strides(0.15)
    assert not any(screen.strides(1))


@pytest.mark.parametrize("by_menu", [True, False])
def test_a_key_does_not_stick_when_its_release_goes_elsewhere(by_menu):
    screen = Screen()
    screen.controller.key("w", until_released=True)
    if by_menu:
        screen.controller.key("m")
        assert [choice.label for choice in screen.controller.menu.choices] == [
            "Resume",
            "Restart",
            "Quit",
        ]
        screen.strides(FRAME)
        screen.controller.key("m")
    else:
        screen.controller.release(None)
    assert not any(screen.strides(0.2))


def test_a_repeating_key_works_a_door_once():
    screen = Screen(text("11111/1ED01/11111"))
    for _ in range(4):
        screen.controller.key(" ", until_released=True)
        screen.strides(0.03)
        screen.controller.release(" ")
        assert screen.play.state.open_doors
    screen.strides(0.1)
    screen.controller.key(" ", until_released=True)
    assert not screen.play.state.open_doors


def test_a_screen_is_told_of_textures_that_are_not_found():
    screen = Screen()
    assert screen.play.state.messages == ()
    screen.strides(FRAME)
    assert "No image was found" in screen.play.state.messages[0]
