"""A game with jumps, and an exhaustive search of its physics."""

from collections import deque
from itertools import product

from mapkit.core.parts import engine_of
from mapkit.games.roles.side.physics import TILE, Body, Input, World
from tests.declared.tables import level_from, toml

SIDE_TILES = """
"-" = { name = "plank", is = "platform" }
"H" = { name = "ladder", is = "ladder" }
"""


def table(up=3, across=4, pieces="$>kD^", keys=""):
    return toml(pieces, f"jump = {{ up = {up}, across = {across} }}\n{keys}", SIDE_TILES)


def side_level(rows, up=3, across=4, **more):
    return level_from(table(up, across, **more), rows if isinstance(rows, str) else "/".join(rows))


def ledge(height):
    """The exit stands on the very edge of a ledge."""
    rows = ["..>."] + ["..##"] * height + ["####"]
    rows[-2] = "@" + rows[-2][1:]
    return rows


def gap(width):
    """The exit stands on the very edge of the far side of a bottomless gap."""
    return ["@." + "." * width + ">.", "##" + "." * width + "##"]


def start(level):
    return engine_of(level.game).start(level, 0)


def held(state, keys, ticks=1):
    """The state after some ticks with the keys down."""
    engine = engine_of(state.level.game)
    for _ in range(ticks):
        state = engine.advance(state, dict.fromkeys(keys, 1), 1 / 60)
    return state


def touchable(level, until=None):
    """Every cell that any input gets the player to, by a search of all states of the body.

    It stops early on touching the cell `until`. Doors count as open. A ladder catches a fall at any
    height, which makes millions of states, so with one, bodies a hair apart count as the same.
    """
    grid, tiles = level.grid, level.tiles
    solid, deadly = tiles.with_role("solid"), tiles.with_role("deadly")
    world = World(grid, tiles, lambda cell: grid.cells[cell] in solid)
    has_ladder = b"H" in grid.cells
    home = start(level).position.player
    waiting = [Body.on(grid, home)]
    seen, cells = set(), {home}
    hair = TILE // 32 if has_ladder else 1
    while waiting and until not in cells:
        body = waiting.pop()
        # A key is left out only where `World.tick` does not read it.
        stands = world.stands(body)
        climbs = (0, -1, 1) if has_ladder and (stands or world.holds_ladder(body)) else (0,)
        jumps = (False, True) if body.grace or stands else (False,)
        rises = (False, True) if body.fall < 0 else (False,)
        for keys in product((-1, 0, 1), climbs, jumps, rises):
            after = world.tick(body, Input(*keys))
            place = after.x // hair, after.y // hair, after.y % TILE == 0, *after[2:]
            if place in seen and after.row == body.row:
                continue  # it enters no cell but its own
            for cell in world.cells_entered(body, after):
                if grid.cells[cell] in deadly:
                    break
                cells.add(cell)
            else:
                if place not in seen and after.row < grid.height:
                    seen.add(place)
                    waiting.append(after)
    return cells


def winning_keys(level):
    """Keys that win, found by going for the nearest thing that is left. None if that fails."""
    engine, state, keys = engine_of(level.game), start(level), ""

    def gains(state):
        return state.position.uncollected, state.position.keys, state.outcome

    def nearest_gain(first):
        waiting, seen = deque([(first, "")]), set()
        while waiting:
            state, keys = waiting.popleft()
            stands = state.world.stands(state.body)
            if gains(state) != gains(first) and (stands or state.outcome == "won"):
                return state, keys
            for key in "daws" if stands else "da.":
                after = engine.step(state, key)
                x, y, fall, *_ = after.body
                roughly = x * 3 // TILE, y * 2 // TILE, fall * 16 // TILE, gains(after)
                if after.outcome != "lost" and roughly not in seen:
                    seen.add(roughly)
                    waiting.append((after, keys + key))
        return None, ""

    while state and state.outcome != "won":
        state, more = nearest_gain(state)
        keys += more
    return keys if state else None
