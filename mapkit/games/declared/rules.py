"""The rules that a declaration calls for, in the order in which they are checked and repaired."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from mapkit.check.rules import pieces, row_lengths, shape, typing_slips
from mapkit.check.rules.confusables import unknown_codes
from mapkit.check.rules.unknown_tiles import unknown_tile
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.parts import rules_of
from mapkit.core.rule import Fault, Rule, Rulebook
from mapkit.core.tiles import Tile
from mapkit.games.declared import distances, ways, winning
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.game import conditions
from mapkit.games.declared.reach import unreached
from mapkit.games.declared.tiles import entries_of, tiles_of

_UNKNOWN_TILE = unknown_tile()


def rules_for(declaration: Declaration) -> Rulebook:
    own = _own_rules(declaration)
    if declaration.base is None:
        return Rulebook(own, unreached, distances.zones)
    return _with_base(declaration, declaration.base, own)


def _no_level(level: Level) -> Iterator[Fault]:
    for fault in typing_slips.EMPTY_FILE.check(level):
        if level.source and level.source.text.string.strip():
            fault.message = "no line of the file is a row of a map"
        yield fault


def _unknown_tile(level: Level) -> Iterator[Fault]:
    for fault in _UNKNOWN_TILE.check(level):
        if hint := _other_notation(level):  # floor in its place would lose what it says
            fault.hint, fault.repair = hint, None
        yield fault


def _other_notation(level: Level) -> str | None:
    """What to do if the unknown characters are no typos, but mean something elsewhere."""
    if (source := level.source) is None:
        return None
    declaration, typed = tiles_of(level).declaration, "\n".join(map(source.text.line, source.lines))
    unknown = "".join(map(level.symbol, unknown_codes(level)))
    if not set(declaration.comment).isdisjoint(unknown) and declaration.comment in typed:
        return "put the comment on a line of its own"
    if "|" in unknown and unknown.replace("|", "").isdigit():
        return "run-length rows are not read: write every tile out, and each row on its own line"
    return None


def _allows(level: Level, tile: Tile, cell: int) -> bool:
    is_outside = tiles_of(level).declaration.enclosed and level.grid.on_border(cell)
    return not is_outside and distances.allows(level, tile, cell)


def _own_rules(declaration: Declaration) -> list[Rule]:
    roles = {role for entry in entries_of(declaration) for role in entry.roles}
    win, is_rectangle = conditions(declaration), not declaration.short_rows
    has_spaces = declaration.other or any(entry.symbol == " " for entry in declaration.tiles)
    chosen = (
        (replace(typing_slips.EMPTY_FILE, check=_no_level), True),
        (typing_slips.BLANK_LINE, is_rectangle and not declaration.several_levels),
        (typing_slips.WHITESPACE, is_rectangle and not has_spaces),
        (row_lengths.NOT_RECTANGULAR, is_rectangle),
        (replace(_UNKNOWN_TILE, check=_unknown_tile), not declaration.other),
        (shape.WRONG_SIZE, declaration.size),
        (shape.TOO_SMALL, declaration.enclosed == "border"),
        (shape.OPEN_BORDER, declaration.enclosed == "border"),
        (pieces.missing_piece(_allows), True),
        (pieces.EXTRA_PIECE, True),
        (ways.OPEN_MAP, declaration.enclosed == "reach"),
        (ways.UNREACHABLE, "collect-all" in win or "reach-exit" in win),
        (winning.GOAL_COUNT, "cover-goals" in win),
        (distances.SPAWN_DISTANCE, declaration.distances),
        (winning.DEAD_BOX, "cover-goals" in win),
        (winning.UNWINNABLE, win and not roles.isdisjoint(("push", "patrol"))),
    )
    return [rule for rule, applies in chosen if applies]


def _with_base(declaration: Declaration, base: Game, own: Sequence[Rule]) -> Rulebook:
    """The base's rules, but for those that the table has outdated, and then the further ones."""
    book, by_name = rules_of(base), {rule.name: rule for rule in own}
    outdated = set()
    if declaration.enclosed != "border":
        outdated |= {shape.TOO_SMALL.name, shape.OPEN_BORDER.name}
    if has_own_ways := changes_ways(declaration, base):
        outdated.add(ways.UNREACHABLE.name)
    rules = []
    for rule in book.rules:
        mine = by_name.pop(rule.name, None)
        if rule.name in outdated:
            rules += [mine] if mine else []
        else:
            rules.append(_both(rule, mine) if mine is distances.SPAWN_DISTANCE else rule)
    # A wrong size halts the check, so it goes before the first rule about the level's shape.
    first = [rule for rule in by_name.values() if rule.halts]
    at = [rule.name for rule in rules].index(pieces.EXTRA_PIECE.name) - 1
    rules[at:at] = first
    rules += (rule for rule in by_name.values() if not rule.halts)
    return book._replace(
        rules=rules,
        unreached=unreached if has_own_ways else book.unreached,
        zones=lambda level: [*book.zones(level), *distances.zones(level)],
    )


def changes_ways(declaration: Declaration, base: Game) -> bool:
    """Whether the base is wrong about what must be reached. It takes a strange tile for floor."""
    roles = {tile.symbol: tile.roles for tile in base.tiles(base.configure())}
    return set(conditions(declaration)) - {"cover-goals"} != {"collect-all", "reach-exit"} or any(
        entry.roles != roles[entry.symbol]
        if entry.symbol in roles
        else not set(entry.roles) <= {"floor", "patrol", "push", "goal", "key"}
        for entry in declaration.tiles
    )


def _both(first: Rule, second: Rule) -> Rule:
    return replace(first, check=lambda level: chain(first.check(level), second.check(level)))
