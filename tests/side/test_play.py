"""Playing from the side, through the engine's contract."""

import pytest

from mapkit.core.engine import Controls
from mapkit.core.parts import engine_of
from mapkit.games.roles.side.physics import TILE
from tests.declared.tables import played, stored
from tests.side.levels import gap, held, ledge, side_level, start, table


def place(state):
    return divmod(state.position.player, state.level.grid.width)


def ticks_of(state, keys, ticks):
    return [state := held(state, keys) for _ in range(ticks)]


def test_the_player_falls_to_the_ground_with_no_key_down_and_then_rests():
    landed = held(start(side_level("@>/../../##")), "", 60)
    assert (place(landed), landed.outcome) == ((2, 0), "playing")
    assert held(landed, "") is landed


def test_falling_out_of_the_map_loses():
    state = held(start(side_level(gap(2))), "d", 120)
    assert (state.outcome, state.messages) == ("lost", ("You fell out of the map.",))


def test_the_sides_of_the_map_are_walls_and_so_is_the_sky_over_a_wall_in_the_top_row():
    level = side_level(".@#>/####")
    assert place(held(start(level), "a", 60)) == (0, 0)
    assert {place(each) for each in ticks_of(start(level), "wd", 60)} == {(0, 1)}


def test_coins_keys_doors_and_exits_work_as_from_above():
    level = side_level("#######/$k@D>../#######")
    at_door = held(start(level), "d", 40)
    assert (place(at_door), at_door.messages) == ((1, 2), ("The gate is locked: find the key.",))
    with_key = held(at_door, "a", 14)
    assert with_key.messages == ("You took the key.",)
    past_exit = held(with_key, "d", 80)
    assert (place(past_exit), past_exit.outcome) == ((1, 6), "playing")
    won = held(held(past_exit, "a", 90), "d", 90)
    assert (place(won), won.outcome) == ((1, 4), "won")
    assert [stat.value for stat in engine_of(level.game).status(won)] == [1, ["key"]]


def test_a_deadly_cell_loses_and_can_be_jumped():
    first = start(side_level("...../@.^.>/#####"))
    assert held(first, "d", 60).messages == ("You touched the spikes.",)
    assert held(held(first, "d", 5), "wd", 80).outcome == "won"


def test_the_edge_of_a_spiked_pillar_is_no_place_to_stand():
    falling = start(side_level(["@..", "...", ".^>", ".##"]))
    assert held(held(falling, "d", 3), "", 60).messages == ("You touched the spikes.",)


def test_a_platform_is_passed_from_below_and_the_side_and_holds_from_above():
    assert place(held(start(side_level("..>/.../--./@../###")), "w", 90)) == (1, 0)
    assert held(start(side_level("@->/###")), "d", 60).outcome == "won"
    assert place(held(start(side_level("@>/--/../##")), "s", 60)) == (0, 0)


def test_a_ladder_is_climbed_through_a_hole_and_down_again():
    first = start(side_level(["...>", "#H##", ".H..", ".H..", "@H..", "####"], up=1))
    top = held(held(first, "d", 8), "w", 90)  # off the ladder's middle, and w stays down at the top
    assert (place(top), top.body.y) == ((0, 1), TILE)
    assert place(held(top, "s", 90)) == (4, 1)


def test_a_tap_climbs_to_the_next_rung_and_space_jumps_off():
    first = held(start(side_level([".H.>", ".H..", ".H..", "@H..", "####"])), "d", 12)
    on_rung = held(held(first, "w", 2), "", 60)
    assert on_rung.body.y == 3 * TILE
    assert not engine_of(first.level.game).body(on_rung).is_in_air
    assert held(on_rung, " ").body.fall < 0


def test_a_short_press_makes_a_low_jump():
    first = start(side_level("@>/##"))
    full, low = ticks_of(first, "w", 60), ticks_of(held(first, "w", 3), "", 60)
    assert 3 < 1 - min(each.body.y for each in full) / TILE < 4
    assert 1 < 1 - min(each.body.y for each in low) / TILE < 1.5


def test_a_held_key_jumps_once_and_a_press_just_before_landing_counts():
    arc = ticks_of(start(side_level("@>/##")), " ", 120)
    landing = next(tick for tick, each in enumerate(arc) if each.body.y == TILE)
    assert {each.body.y for each in arc[landing:]} == {TILE}
    for early, jumps in ((4, True), (15, False)):
        pressed = held(held(arc[landing - early - 1], ""), " ", early + 5)
        assert (pressed.body.fall < 0) == jumps


def test_a_jump_just_after_the_edge_counts():
    run = ticks_of(start(side_level(gap(4))), "d", 60)
    off = next(tick for tick, each in enumerate(run) if not each.world.stands(each.body))
    assert held(run[off + 1], "wd").body.fall < 0 < held(run[off + 6], "wd").body.fall


def test_the_game_is_the_same_at_any_frame_rate_and_the_body_glides_between_ticks():
    first = start(side_level("@.........>/###########"))
    engine, ends = engine_of(first.level.game), set()
    for rate in (4, 30, 60, 144):
        state, places = first, []
        for _ in range(rate):
            state = engine.advance(state, {"d": 1, "w": 0.2}, 1 / rate)
            places.append(engine.body(state).x)
        ends.add(state.body)
        assert len(set(places[2:])) == rate - 2
    assert len(ends) == 1


def test_the_scenery_is_the_view_without_the_player():
    level = side_level("@$>/###")
    engine, state = engine_of(level.game), start(level)
    assert list(engine.view(state, level.grid.bounds).above) == [0]
    assert not engine.scenery(state, level.grid.bounds).above
    assert engine.body(state)[1:] == (0, 0, False, False)
    assert engine.body(held(state, "wa"))[3:] == (True, True)


def test_the_keys_for_climbing_are_shown_only_in_a_level_with_a_ladder():
    for rows, shows_them in ("@H>/###", True), ("@.>/###", False):
        level = side_level(rows)
        assert (Controls("Climb", "ws") in engine_of(level.game).controls(level)) == shows_them


def test_play_from_inside_a_wall_starts_at_the_start():
    level = side_level("@.>/###")
    engine = engine_of(level.game)
    assert [engine.focus(engine.start(level, 0, at)) for at in (1, 4)] == [1, 0]


@pytest.mark.parametrize(("up", "across"), [(1, 1), (1, 2), (3, 4), (4, 8), (5, 2)])
def test_single_keys_make_the_largest_jumps(up, across):
    assert played(side_level(gap(across), up, across), "ddw" + "d" * 20).outcome == "won"
    assert played(side_level(ledge(up), up, across), "ddw" + "d" * 20).outcome == "won"


def test_single_keys_run_climb_and_wait_a_tile_at_a_time():
    level = side_level(["@..H>", "...H#", "...H#", "...H#", "#####"])
    ends = [place(played(level, "...dddwwwd"[:count])) for count in range(3, 11)]
    assert ends == [(3, 0), (3, 1), (3, 2), (3, 3), (2, 3), (1, 3), (0, 3), (0, 4)]
    assert played(level, "x").messages == ("Run with a and d, jump with w, and wait with '.'.",)


@pytest.mark.parametrize("command", [["solve"], ["export", "--route", "-o", "map.png"]])
def test_commands_say_that_there_is_no_shortest_route(cli, command):
    result = cli(command[0], stored(table(), "@.>/###"), *command[1:])
    assert result.status != 0
    assert "real time, so it has no shortest route" in " ".join((result.out + result.err).split())


def test_stats_says_why_it_shows_no_shortest_route(cli):
    assert cli("stats", stored(table(), "@.>/###")).out.endswith("has no shortest route.\n")
