"""The window player, in a real window."""

import time
from types import SimpleNamespace

import pytest

from mapkit.games import BUILT_IN
from mapkit.play import saves
from mapkit.play.controller import Controller
from mapkit.play.playthrough import Playthrough
from mapkit.tasks.load import Loader
from tests.cub3d import scenes
from tests.support import (
    every_winnable_game,
    level_of,
    need,
    press,
    wait_until,
    winning_keys,
    xdotool,
)

ROOM = "1111111/1P0C001/10110E1/1111111"

RINK = """\
[games.rink]
extension = ".ice"
slide = true
wrap = true

[games.rink.tiles]
"." = { name = "ice", is = "floor" }
"#" = { name = "rock", is = "solid" }
"@" = { name = "skater", is = "player" }
"$" = { name = "coin", is = "collect" }
"T" = { name = "portal", is = "teleport" }
">" = { name = "door", is = "exit" }
"""


@pytest.fixture
def open_player(root):
    from mapkit_editor.ui.play.window import PlayWindow

    windows = []

    def start(level=None, loader=None):
        # With a seed: one random Labirinto game in 75 is won by its first step.
        controller = Controller(loader or Loader(mixed=True), seed=1)
        controller.begin(Playthrough(level, 0)) if level else controller.show_start()
        windows.append(PlayWindow(root, controller, lambda line: None, lambda line: None))
        wait_until(root.focus_get, root.update)
        root.update()
        return windows[0].player

    yield start
    assert windows[0].failure is None


def images(board):
    wait_until(lambda: not board.find_withtag("gliding"), board.update)
    return [board.itemcget(item, "image") for item in board.find_all()]


@every_winnable_game
def test_each_game_is_played_to_a_win(root, open_player, game):
    text, options, keys = winning_keys(game)
    player = open_player(level_of(text, game.name, **options))
    press(root, *keys)
    assert player.card.menu.title == "Victory!"
    press(root, "Return")
    assert (player.card, player.controller.play.state.moves) == (None, 0)


def test_a_move_changes_two_cells_and_the_board_scales(root, open_player):
    board = open_player(level_of(ROOM)).board
    before, width = images(board), board.bbox("all")[2] - board.bbox("all")[0]
    press(root, "Right")
    assert sum(old != new for old, new in zip(before, images(board), strict=True)) == 2
    root.geometry("480x400")
    assert wait_until(lambda: board.bbox("all")[2] - board.bbox("all")[0] < width, root.update)


def test_the_view_follows_the_player_on_a_large_map(root, open_player):
    wall = "1" * 300
    board = open_player(level_of(f"{wall}/1P{'0' * 295}CE1/{wall}")).board
    press(root, "d")
    hero = images(board)[len(board.find_all()) // 3 + 2]
    press(root, *"d" * 150)
    assert len(board.find_all()) < 100
    assert images(board).count(hero) == 1


def test_start_screen_new_game_save_and_resume(root, open_player):
    player = open_player()
    assert player.card.buttons["Resume Game"].instate(["disabled"])
    place = [game.name for game in BUILT_IN].index("labirinto")
    press(root, "Return", *["Down"] * place, "Return")
    player.card.form.variables["players"].set("4")
    press(root, "Return", "s", "m", "Down", "Down", "Return")
    assert player.controller.finished
    resumed = saves.resume(saves.newest(), BUILT_IN)
    assert (len(resumed.state.players), resumed.keys) == (4, ["s"])


def test_a_menus_list_takes_the_mouse_and_escape(root, open_player):
    player = open_player()
    press(root, "Return", "Escape")
    assert player.card.menu.title == "mapkit"
    press(root, "Return")
    root.update()
    rows = player.card.entries
    for _ in range(2):
        rows.surface.event_generate("<Button-1>", x=20, y=rows.middle_of(0))
    assert player.card.menu.title == BUILT_IN.default.title


def test_2048_moves_when_idle(root, open_player):
    player = open_player(level_of("2 . . ./. . . ./. . . ./. . . .", "2048", idle_seconds=0.1))
    assert wait_until(lambda: "moved for you" in player.messages["text"], root.update)


def test_own_sprites(root, open_player, write):
    write("art/floor.xpm", b'"1 1 1 1", ". c #00ff00", "."')
    board = open_player(level_of(ROOM), Loader(sprites="art")).board
    assert root.tk.call(images(board)[9], "get", 3, 3) == (0, 255, 0)


def test_the_close_button_ends_it(root, open_player):
    player = open_player(level_of(ROOM))
    root.tk.call(root.protocol("WM_DELETE_WINDOW"))
    assert player.controller.finished


def test_real_keys_print_the_moves_and_escape_exits_cleanly(launch, write):
    process = launch("play", write("a.ber", ROOM), title="a.ber")
    xdotool("key", "d", "w", "Right", "Escape")
    assert process.communicate(timeout=30) == ("Moves: 1\nMoves: 2\n", "")
    assert process.returncode == 0


def test_a_campaign_with_each_levels_own_sprites(root, open_player, write, monkeypatch):
    for name in "abc":
        write(f"maps/{name}/map.ber", ROOM)
    write("maps/b/art/floor.xpm", b'"1 1 1 1", ". c #00ff00", "."')
    for name in "bc":
        write(f"maps/{name}/mapkit.toml", b'[so_long]\nsprites = "art"\n')
    monkeypatch.setattr("mapkit_editor.ui.play.window.ask_for_folder", lambda *_: "maps")
    player = open_player()

    def floor():
        return root.tk.call(images(player.board)[9], "get", 3, 3)

    player.card.buttons["Play a Folder"].invoke()
    assert floor() != (0, 255, 0)
    press(root, *"dddds", "Return")
    assert floor() == (0, 255, 0)
    press(root, "m", "Down", "Down", "Down", "Return")
    assert "best: 5 moves" in player.card.entries.row_at(0).badge
    press(root, "Down", "Return")
    assert "built-in sprites are used" in player.messages["text"]


def test_the_start_screen_opens_a_file(root, open_player, write, monkeypatch):
    answers = iter([None, str(write("a.ber", ROOM))])
    monkeypatch.setattr("mapkit_editor.ui.play.window.ask_for_map", lambda *_: next(answers))
    player = open_player()
    press(root, "Down", "Return")
    assert player.card.menu.title == "mapkit"
    press(root, "Return", "d")
    assert (root.title(), player.controller.play.keys) == ("so_long: a.ber", ["d"])


@pytest.mark.parametrize("has_image_tk", [True, False])
def test_a_scene_moves_while_a_key_is_down(root, open_player, monkeypatch, has_image_tk):
    if not has_image_tk:
        monkeypatch.setattr("mapkit_editor.ui.play.board._reusable_photo", lambda *_: None)
    player = open_player(scenes.level(scenes.text("111/1N1/111")))
    board, play = player.board, player.controller.play

    def shows_the_view():
        (name,) = images(board)
        width, height = (int(root.tk.call("image", side, name)) for side in ("width", "height"))
        view = play.engine.picture(play.state, (width, height))
        spots = [(x, height // 2) for x in range(0, width, 9)]
        shown = [tuple(map(int, root.tk.splitlist(root.tk.call(name, "get", *at)))) for at in spots]
        return width == board.winfo_width() and shown == [*map(view.getpixel, spots)]

    assert shows_the_view()
    board.event_generate("<KeyPress-Right>")
    wait_until(lambda: player.status.views["facing"].stat.text == "east", root.update)
    assert shows_the_view()
    board.event_generate("<KeyRelease-Right>")

    def rests():
        pose, since = play.state.pose, play.seconds
        wait_until(lambda: play.seconds > since + 0.1, root.update)
        return play.state.pose == pose

    wait_until(rests)


def test_on_a_slow_machine_every_frame_is_painted(root, open_player, monkeypatch):
    player = open_player(scenes.level(scenes.text("111/1N1/111")))
    steps = []

    def slow_frame():
        if len(steps) < 10:
            steps.append("frame")
            root.after(0, time.sleep, 0.05)  # an event that takes longer than a frame
            root.after_idle(steps.append, "paint")

    monkeypatch.setattr(player, "refresh", slow_frame)
    wait_until(lambda: len(steps) >= 10, root.update)
    assert steps == ["frame", "paint"] * 5


@pytest.mark.parametrize(
    ("frame", "pause"), [(5, 12), (17, 2), (57, 20), (117, 50), (3_600_000, 100)]
)
def test_a_slow_frame_leaves_time_for_other_events(root, open_player, monkeypatch, frame, pause):
    player = open_player(scenes.level(scenes.text("111/1N1/111")))
    now, pauses = [0.0], []
    clock = SimpleNamespace(monotonic=lambda: now[-1])
    monkeypatch.setattr("mapkit_editor.ui.play.player.time", clock)
    monkeypatch.setattr(player, "refresh", lambda: now.append(now[-1] + frame / 1000))
    monkeypatch.setattr(player._timer, "start", pauses.append)
    player.board.event_generate("<Button-1>")  # a click draws a frame at once
    root.update_idletasks()
    assert pauses == [pause]


def point_at(board, x, y):
    need("xdotool")
    xdotool("mousemove", board.winfo_rootx() + x, board.winfo_rooty() + y)


def test_a_real_click_walks_there(root, open_player):
    player = open_player(level_of(ROOM))
    x, y = player.board.placement.corner_of(2 * 7 + 4)
    point_at(player.board, x + 2, y + 2)
    xdotool("click", 1)
    wait_until(lambda: len(player.controller.play.keys) == 4, root.update)
    assert player.controller.play.keys == [*"ddds"]


def test_a_step_glides_and_holds_up_no_key(root, open_player, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 100.0)
    monkeypatch.setattr("mapkit_editor.ui.play.glide.time", clock)
    player = open_player(level_of(ROOM))
    board = player.board
    hero, (start, _), (end, _) = images(board)[8], *map(board.placement.corner_of, (8, 9))
    press(root, "d")
    assert board.coords("gliding")[0] == start
    assert hero not in [board.itemcget(item, "image") for item in board.find_all()]
    clock.monotonic = lambda: 100.045
    wait_until(lambda: abs(board.coords("gliding")[0] - (start + end) / 2) < 1, root.update)
    press(root, "d")
    assert (player.controller.play.keys, board.coords("gliding")[0]) == (["d", "d"], end)
    clock.monotonic = lambda: 101.0
    assert [at for at, image in enumerate(images(board)) if image == hero] == [10]


@pytest.fixture
def rink(root, open_player, write, monkeypatch):
    """Opens a level of ice, slides right, and gives a function that moves the glide's clock."""
    clock = SimpleNamespace(monotonic=lambda: 100.0)
    monkeypatch.setattr("mapkit_editor.ui.play.glide.time", clock)

    def slide(rows):
        write("mapkit.toml", RINK)
        player = open_player(Loader().load(str(write("a.ice", rows))).level)
        first = images(player.board)
        press(root, "d")

        def column_after(seconds):
            """The column that the gliding player has got to, or None once it has arrived."""
            board, before = player.board, player.board.coords("gliding")
            clock.monotonic = lambda: 100 + seconds
            wait_until(lambda: board.coords("gliding") != before, root.update)
            corner, place = board.coords("gliding"), board.placement
            return (corner[0] - place.left) / place.cell_width if corner else None

        return player, first, column_after

    return slide


def test_a_slide_takes_its_time_picks_up_as_it_passes_and_is_seen_before_the_ending(root, rink):
    player, first, column_after = rink("@...$...>")
    coin = player.board.find_all()[4]
    assert 1 < column_after(0.1) < 3
    assert (player.board.itemcget(coin, "image"), player.card) == (first[4], None)
    assert 5 < column_after(0.3) < 8
    assert player.board.itemcget(coin, "image") == first[1]
    assert column_after(0.5) is None
    assert wait_until(lambda: player.card, root.update).menu.title == "Victory!"


def test_a_slide_is_seen_on_both_sides_of_the_edge_and_up_to_a_teleport(rink):
    player, first, column_after = rink("..T#>T#@..")
    assert 7 < column_after(0.05) < 9
    assert 1 < column_after(0.22) < 2
    assert player.board.itemcget(player.board.find_all()[5], "image") == first[5]
    assert column_after(0.3) is None
    assert [at for at, image in enumerate(images(player.board)) if image != first[at]] == [5, 7]


def test_a_card_dims_the_board(root, open_player):
    board = open_player(level_of(ROOM)).board

    def brightness():
        return sum(map(int, root.tk.splitlist(root.tk.call(images(board)[9], "get", 9, 9))))

    bright = brightness()
    press(root, "m")
    assert brightness() < bright * 0.6
    press(root, "Escape")
    assert brightness() == bright


def test_the_life_bar_shrinks_and_a_spell_shows_as_an_icon(root, open_player):
    views = open_player(level_of("#######/#JIA C#/#######/#G#####/#######", "copa")).status.views
    assert views["inventory"].icons == []
    press(root, "d", "d")
    root.update()
    life = views["life"]
    assert life.fill.winfo_width() / life.bar.winfo_width() == pytest.approx(34 / 50, abs=0.02)
    assert len(views["inventory"].icons) == 1


def test_the_real_mouse_turns_a_scene_without_end_until_escape(root, open_player):
    player = open_player(scenes.level(scenes.text("111/1N1/111")))
    board, play = player.board, player.controller.play
    point_at(board, board.winfo_width() // 2, board.winfo_height() // 2)
    xdotool("click", 1)
    wait_until(lambda: board["cursor"] == "none", root.update)
    middle = board.winfo_rootx() + board.winfo_width() // 2
    for turns in range(1, 5):  # further in all than the window is wide
        xdotool("mousemove_relative", 300, 0)
        wait_until(lambda: board.winfo_pointerx() == middle, root.update)
        root.update()
        assert play.state.pose.angle == pytest.approx(turns * 300 * 0.004)
    press(root, "Escape")
    wait_until(lambda: board["cursor"] == "", root.update)
    assert not player.controller.finished
