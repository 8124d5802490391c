"""A small A-Maze-ing for the tester's tests. The environment's QUIRK gives it one behaviour."""

import os
import random
import sys
import termios
import time
from collections import deque

QUIRK = os.environ.get("QUIRK")
STEPS = {"N": (0, -1, 1, 4), "E": (1, 0, 2, 8), "S": (0, 1, 4, 1), "W": (-1, 0, 8, 2)}
FORTY_TWO = ("#...###", "#.....#", "###.###", "..#.#..", "..#.###")


def use_seed(config):
    key = "RANDOM_SEED" if QUIRK == "OWN_SEED_KEY" else "SEED"
    if "SEED" in config and QUIRK in ("REFUSES_THE_SEED", "OWN_SEED_KEY"):
        raise ValueError("SEED is no key")
    seed = int(config[key]) if key in config else None
    if QUIRK == "ONE_MAZE":
        seed = 1
    if QUIRK != "IGNORES_THE_SEED" and (seed or QUIRK != "SEED_0_IS_NONE"):
        random.seed(seed)


def read_config(path):
    with open(path) as stream:
        lines = [line.strip() for line in stream]
    pairs = (line.split("=") for line in lines if line and not line.startswith("#"))
    config = {key.strip().upper(): value.strip() for key, value in pairs}
    size = int(config["WIDTH"]), int(config["HEIGHT"])
    entry, goal = (tuple(map(int, config[key].split(","))) for key in ("ENTRY", "EXIT"))
    use_seed(config)
    if QUIRK == "READS_ROW_FIRST":
        entry, goal = entry[::-1], goal[::-1]
    for x, y in (entry, goal):
        if not (0 <= x < size[0] and 0 <= y < size[1]):
            raise ValueError("a position is outside the maze")
    if entry == goal and QUIRK != "ACCEPTS_ENTRY_AS_EXIT":
        raise ValueError("the entry is the exit")
    if QUIRK == "NEEDS_ITS_OWN_KEY" and "ALGORITHM" not in config:
        raise ValueError("ALGORITHM is missing")
    if QUIRK == "SHRINKS_LARGE_MAZES" and max(size) > 30:
        size, goal = (30, 30), (29, 29)
    if QUIRK == "SMALL_MAZES_ONLY" and max(size) > 30:
        raise ValueError("30 is the most")
    if not config["OUTPUT_FILE"]:
        raise ValueError("OUTPUT_FILE is empty")
    perfect = {"true": True, "false": False}[config["PERFECT"].lower()]
    return size, entry, goal, perfect, config["OUTPUT_FILE"]


def forty_two(width, height, ends):
    """The solid cells. Without room for them, or if they cover an end, the program says so."""
    left, top = width // 2 - 3, height // 2 - 2
    if QUIRK == "42_ON_THE_MIDDLE":
        left -= 1
    marks = ((x, y, mark) for y, row in enumerate(FORTY_TWO) for x, mark in enumerate(row))
    cells = {(left + x, top + y) for x, y, mark in marks if mark == "#"}
    if left > 0 and top > 0 and not cells & ends:
        return set() if QUIRK == "NO_42" else cells
    if QUIRK == "SPEAKS_FRENCH":
        print("Labyrinthe trop petit", file=sys.stderr)
    elif QUIRK not in ("NO_MESSAGE", "SPEAKS_LATE"):
        print("There is no room for the pattern")
    return set()


def carve(width, height, perfect, solid):
    walls = {(x, y): 15 for y in range(height) for x in range(width)}

    def closed_sides(x, y):
        sides = (((x + dx, y + dy), here, there) for dx, dy, here, there in STEPS.values())
        return [s for s in sides if s[0] in walls and s[0] not in solid and walls[x, y] & s[1]]

    def open_one(cell, sides):
        other, here, there = random.choice(sides)
        walls[cell] &= ~here
        walls[other] &= ~there
        return other

    trail = [(0, 0)]
    while trail:
        sides = [side for side in closed_sides(*trail[-1]) if walls[side[0]] == 15]
        trail.append(open_one(trail[-1], sides)) if sides else trail.pop()
    if QUIRK == "UNSEEDED_LOOPS":
        random.seed()
    dead_ends = [] if perfect else [cell for cell in walls if walls[cell].bit_count() == 3]
    for cell in dead_ends[: {"ONE_LOOP": 1, "KEEPS_DEAD_ENDS": 5}.get(QUIRK)]:
        if walls[cell].bit_count() == 3 and closed_sides(*cell):
            open_one(cell, closed_sides(*cell))
    return walls


def shortest_path(walls, entry, goal):
    paths, waiting = {entry: ""}, deque([entry])
    while waiting:
        x, y = cell = waiting.popleft()
        for step, (dx, dy, wall, _) in STEPS.items():
            if not walls[cell] & wall and (x + dx, y + dy) not in paths:
                paths[x + dx, y + dy] = paths[cell] + step
                waiting.append((x + dx, y + dy))
    return paths[goal]


def maze_text(size, entry, goal, perfect):
    width, height = size
    if QUIRK == "ONE_ROW_TOO_MANY":
        height += 1
    solid = forty_two(width, height, {entry, goal})
    if QUIRK == "NO_42_WITH_LOOPS" and not perfect:
        solid = set()
    perfect = QUIRK == "ALWAYS_PERFECT" or (perfect and QUIRK != "NEVER_PERFECT")
    walls = carve(width, height, perfect, solid)
    path = shortest_path(walls, entry, goal)
    if QUIRK == "LONG_PATH":
        path += {"N": "SN", "S": "NS", "E": "WE", "W": "EW"}[path[-1]]
    rows = ["".join(f"{walls[x, y]:X}" for x in range(width)) for y in range(height)]
    print(*rows, f"{width} by {height} cells, solved by {path}", sep="\n")
    if QUIRK in ("READS_ROW_FIRST", "WRITES_ROW_FIRST"):
        entry, goal = entry[::-1], goal[::-1]
    lines = [*rows, "", "{},{}".format(*entry), "{},{}".format(*goal), path]
    return "\n".join(lines) + "\n" * (QUIRK != "NO_FINAL_NEWLINE")


def main():
    expected = (ValueError, KeyError) + (OSError,) * (QUIRK != "FAILS_ON_A_MISSING_FILE")
    try:
        _, path = sys.argv
        *maze, output = read_config(path)
        if QUIRK == "HANGS":
            time.sleep(600)
        for _ in range({"ANIMATES": 10, "ANIMATES_FOR_LONG": 6000}.get(QUIRK, 0)):
            print("carving")
            time.sleep(0.1)
        with open("my_maze.txt" if QUIRK == "OWN_FILE_NAME" else output, "w") as stream:
            text = maze_text(*maze)
            print(text[:-8], end="", file=stream, flush=True)
            time.sleep(QUIRK == "WRITES_SLOWLY")
            stream.write(text[-8:])
    except expected as error:
        sys.exit(1 if QUIRK == "SAYS_NOTHING" else print(f"Error: {error}"))
    if QUIRK == "SPEAKS_LATE" and min(maze[0]) < 7:
        time.sleep(1.5)
        print("The pattern was left out")
    if QUIRK == "FAILS_IN_ITS_MENU":
        raise RuntimeError("the menu is broken")
    if QUIRK != "NO_MENU":
        termios.tcgetattr(sys.stdin)  # as a menu that reads single keys does
        input("1. Again  2. Quit\n")


main()
