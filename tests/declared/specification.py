"""The rules of play from above, written from the manual alone and sharing no code with mapkit."""

from collections import defaultdict
from typing import NamedTuple

WAYS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}
TILES = {
    "#": "solid", ".": "floor", "@": "player", "$": "collect", ">": "exit", "k": "key", "D": "door",
    "^": "deadly", "B": "push", "o": "goal", "b": "patrol", "v": "patrol", "~": "ice",
    "1": "teleport", "2": "teleport", "}": "one-way", "{": "one-way", "V": "one-way",
    "x": "breakable", "E": "exit ice", "c": "collect ice", "K": "key ice", "]": "one-way ice",
    "G": "door ice", "X": "breakable ice", "O": "goal ice",
}  # fmt: skip
HEADINGS = {"b": "d", "v": "s", "}": "d", "{": "a", "V": "s", "]": "d"}
NAMES = {"w": "up", "a": "left", "s": "down", "d": "right"}
LOST = None


def table(pieces, *, wrap=False, slide=False, win=("collect-all", "reach-exit")):
    """A mapkit.toml for the game `own`, with walls, floor, a player and those tiles."""
    lines = [
        f'[games.own]\nextension = ".own"\nwin = {list(win)}',
        f"wrap = {wrap}\nslide = {slide}\n[games.own.tiles]".lower(),
    ]
    for symbol in dict.fromkeys("#.@" + pieces):
        roles = TILES[symbol].split()
        more = ', key = "key"' if "door" in roles else ""
        if symbol in HEADINGS:
            more = f', heading = "{NAMES[HEADINGS[symbol]]}"'
        lines.append(f'"{symbol}" = {{ name = "{roles[0]}", is = {roles}{more} }}')
    return "\n".join(lines) + "\n"


class State(NamedTuple):
    player: tuple
    gone: frozenset
    boxes: frozenset
    patrols: tuple
    won: bool = False


class Game:
    def __init__(self, rows, *, wrap=False, slide=False, win=("collect-all", "reach-exit")):
        rows = rows.split("/")
        self.symbols = {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row)}
        self.size, self.wrap, self.slide, self.win = (len(rows), len(rows[0])), wrap, slide, win
        self.roles = {cell: set(TILES[symbol].split()) for cell, symbol in self.symbols.items()}
        self.by_role = defaultdict(list)
        for cell, roles in self.roles.items():
            for role in roles:
                self.by_role[role].append(cell)
        patrols = tuple((cell, HEADINGS[self.symbols[cell]]) for cell in self.cells("patrol"))
        self.first = State(
            self.cells("player")[0], frozenset(), frozenset(self.cells("push")), patrols
        )

    def cells(self, role):
        return self.by_role[role]

    def ground(self, state, cell):
        gone = {"collect", "key", "breakable"} if cell in state.gone else set()
        return self.roles[cell] - {"floor", "player", "push", "patrol"} - gone

    def beside(self, cell, way):
        near = cell[0] + WAYS[way][0], cell[1] + WAYS[way][1]
        if self.wrap:
            near = near[0] % self.size[0], near[1] % self.size[1]
        return near if near in self.roles else None

    def other_end(self, cell):
        if "teleport" not in self.roles[cell]:
            return cell
        return next(c for c, s in self.symbols.items() if s == self.symbols[cell] and c != cell)

    def is_blocked(self, state, cell, way):
        if cell is None or "solid" in self.roles[cell] or cell in state.boxes:
            return True
        if "door" in self.roles[cell] and not state.gone.intersection(self.cells("key")):
            return True
        if "one-way" in self.roles[cell]:
            return WAYS[HEADINGS[self.symbols[cell]]] == tuple(-by for by in WAYS[way])
        return self.other_end(cell) in state.boxes

    def pushed(self, state, way):
        box = self.beside(state.player, way)
        beyond = self.beside(box, way)
        if beyond is None or beyond in state.boxes or beyond in dict(state.patrols):
            return state
        if self.ground(state, beyond) - {"goal", "ice", "teleport", "one-way"}:
            return state
        return state._replace(boxes=state.boxes ^ {box, beyond})

    def move(self, before, way):
        """The state after a move, or `LOST`, and the cells that the player was on."""
        is_push = self.beside(before.player, way) in before.boxes
        state, trail = self.pushed(before, way) if is_push else before, []
        while not self.is_blocked(state, cell := self.beside(state.player, way), way):
            if len(trail) > 3 * max(self.size):
                return before, []
            ground, end = self.ground(state, cell), self.other_end(cell)
            if "deadly" in ground or {cell, end} & dict(state.patrols).keys():
                return LOST, []
            trail += [cell, end]
            taken = {cell} if ground & {"collect", "key", "breakable"} else set()
            state = state._replace(player=end, gone=state.gone | taken)
            is_ice = "ice" in ground or (self.slide and not ground - {"collect", "key"})
            if is_push or "breakable" in ground or not is_ice:
                break
        return (self.after_move(state), trail) if trail else (before, [])

    def after_move(self, state):
        holds = {
            "collect-all": state.gone.issuperset(self.cells("collect")),
            "cover-goals": state.boxes.issuperset(self.cells("goal")),
            "reach-exit": "exit" in self.roles[state.player],
        }
        if all(holds[condition] for condition in self.win):
            return state._replace(won=True)
        patrols = tuple(self.patrolled(state, *patrol) for patrol in state.patrols)
        return LOST if state.player in dict(patrols) else state._replace(patrols=patrols)

    def patrolled(self, state, cell, way):
        back = "sdwa"["wasd".index(way)]
        for heading in (way, back):
            near = self.beside(cell, heading)
            is_free = near and near not in state.boxes
            if is_free and not self.ground(state, near) & {"solid", "door", "breakable"}:
                return near, heading
        return cell, back

    def fewest_moves(self):
        moves, queue = {self.first: 0}, [self.first]
        for state in queue:
            if state.won:
                return moves[state]
            for way in WAYS:
                after, _ = self.move(state, way)
                if after is not LOST and after not in moves:
                    moves[after] = moves[state] + 1
                    queue.append(after)
        return None

    def reached(self):
        """The cells that the player can get to alive, if play goes on after a win. An exit counts
        only where a move ends on it."""
        seen, queue, cells = {self.first}, [self.first], set()
        exits = self.cells("exit") if "reach-exit" in self.win else []
        for state in queue:
            cells.add(state.player)
            for way in WAYS:
                after, trail = self.move(state._replace(won=False), way)
                if after is not LOST:
                    cells.update(cell for cell in trail if cell not in exits)
                    if after not in seen:
                        seen.add(after)
                        queue.append(after)
        return cells
