"""Random levels, and searches that know nothing but what a key does."""

from mapkit.core.parts import engine_of, solver_of

NEVER = float("inf")


def facts(state):
    taken = frozenset(state.taken.items())
    return state.player, frozenset(state.boxes), state.patrols, taken, state.must_push


def fewest_by_engine(first):
    """Breadth-first search that knows nothing but the engine."""
    engine, seen, queue = engine_of(first.level.game), set(), [first]
    for state in queue:
        if state.outcome == "won":
            return state.moves - first.moves
        for after in (engine.step(state, key) for key in "wasd"):
            if after.outcome != "lost" and facts(after) not in seen:
                seen.add(facts(after))
                queue.append(after)
    return None


def assert_exact(state):
    """Whether the game can be won."""
    engine, fewest = engine_of(state.level.game), fewest_by_engine(state)
    routes = list(solver_of(state.level.game).routes(state, NEVER))
    assert (len(routes[-1].steps) if routes else None) == fewest, state.level.source.text.string
    for route in routes:
        end = state
        for key in route.steps:
            end = engine.step(end, key)
        assert (end.outcome, end.moves - state.moves) == ("won", len(route.steps))
        assert route.lower_bound <= fewest
    assert not routes or routes[-1].optimal
    return bool(routes)


def random_rows(chance, pieces, walls, size):
    width, height = chance.randint(3, size), chance.randint(3, size - 1)
    cells = [*pieces, *chance.choices(".#", [1, walls], k=width * height)][: width * height]
    chance.shuffle(cells)
    return "/".join("".join(cells[top : top + width]) for top in range(0, len(cells), width))
