"""A small A-Maze-ing for the tester's tests. The environment's QUIRK gives it one behaviour."""

import os
import sys
import termios
import time
from collections import deque

QUIRK = os.environ.get("QUIRK")
STEPS = {"N": (0, -1, 1, 4), "E": (1, 0, 2, 8), "S": (0, 1, 4, 1), "W": (-1, 0, 8, 2)}


def read_config(path):
    with open(path) as stream:
        lines = [line.strip() for line in stream]
    pairs = (line.split("=") for line in lines if line and not line.startswith("#"))
    config = {key.strip().upper(): value.strip() for key, value in pairs}
    size = int(config["WIDTH"]), int(config["HEIGHT"])
    entry, goal = (tuple(map(int, config[key].split(","))) for key in ("ENTRY", "EXIT"))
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


def carve(width, height, perfect):
    """A comb: the top row, and every column. An imperfect one has its bottom row open too."""
    walls = {(x, y): 15 for y in range(height) for x in range(width)}
    for x, y in walls:
        across = y == 0 or (y == height - 1 and not perfect)
        for step in "S" + "E" * across:
            dx, dy, here, there = STEPS[step]
            if (x + dx, y + dy) in walls:
                walls[x, y] &= ~here
                walls[x + dx, y + dy] &= ~there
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
    walls = carve(width, height, perfect and QUIRK != "NEVER_PERFECT")
    path = shortest_path(walls, entry, goal)
    if QUIRK == "LONG_PATH":
        path += {"N": "SN", "S": "NS", "E": "WE", "W": "EW"}[path[-1]]
    rows = ["".join(f"{walls[x, y]:X}" for x in range(width)) for y in range(height)]
    lines = [*rows, "", "{},{}".format(*entry), "{},{}".format(*goal), path]
    return "\n".join(lines) + "\n" * (QUIRK != "NO_FINAL_NEWLINE")


def main():
    expected = (ValueError, KeyError) + (OSError,) * (QUIRK != "FAILS_ON_A_MISSING_FILE")
    try:
        _, path = sys.argv
        *maze, output = read_config(path)
        if QUIRK == "HANGS":
            time.sleep(600)
        with open("my_maze.txt" if QUIRK == "OWN_FILE_NAME" else output, "w") as stream:
            text = maze_text(*maze)
            print(text[:-8], end="", file=stream, flush=True)
            time.sleep(QUIRK == "WRITES_SLOWLY")
            stream.write(text[-8:])
    except expected as error:
        sys.exit(1 if QUIRK == "SAYS_NOTHING" else print(f"Error: {error}"))
    if QUIRK == "FAILS_IN_ITS_MENU":
        raise RuntimeError("the menu is broken")
    if QUIRK != "NO_MENU":
        termios.tcgetattr(sys.stdin)  # as a menu that reads single keys does
        input("1. Again  2. Quit\n")


main()
