"""The rules that a declaration calls for, in the order in which they are checked and repaired."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, dropwhile, takewhile

from mapkit.check.rules import pieces, row_lengths, saving, shape, typing_slips
from mapkit.check.rules.confusables import unknown_codes
from mapkit.check.rules.unknown_tiles import unknown_tile
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule, Rulebook
from mapkit.core.tiles import Tile
from mapkit.core.words import listed, quote_symbol
from mapkit.games.declared import spawn_distance
from mapkit.games.declared.declaration import Declaration
from mapkit.games.declared.header import BAD_HEADER, HEADER_MISMATCH
from mapkit.games.declared.inheritance import inheritance_of
from mapkit.games.declared.open_map import OPEN_MAP
from mapkit.games.declared.start import BAD_START, START
from mapkit.games.declared.tiles import tiles_of
from mapkit.games.roles.dead_box import DEAD_BOX
from mapkit.games.roles.goal_count import GOAL_COUNT
from mapkit.games.roles.reachability import moves_from_start, unreached
from mapkit.games.roles.tiles import count_with
from mapkit.games.roles.unreachable import UNREACHABLE
from mapkit.games.roles.winnability import NOTHING_TO_DO, UNWINNABLE

_ABOUT_SAVING = (saving.EXTENSION, saving.HIDDEN_NAME, saving.LINE_ENDINGS, saving.ENCODING)
_CANNOT_BE_TAKEN_BACK = {"push", "patrol", "ice", "teleport", "one-way"}
"""The roles that can make a move final."""
_UNKNOWN_TILE = unknown_tile()
_MISSING_PIECE = pieces.missing_piece(lambda *place: _allows(*place))


def rules_for(declaration: Declaration) -> Rulebook:
    inherited = inheritance_of(declaration)
    book = inherited.rules()
    outdated = set() if inherited.keeps_reach else {UNREACHABLE.name}
    if declaration.enclosed != "border":
        outdated |= {shape.TOO_SMALL.name, shape.OPEN_BORDER.name}
    if declaration.storage.embedded:  # how the file is named and saved is its language's affair
        outdated |= {rule.name for rule in _ABOUT_SAVING}
    about_text = takewhile(_is_before_pieces, book.rules)
    about_pieces = dropwhile(_is_before_pieces, book.rules)
    own_rules, own_reach = _piece_rules(declaration), unreached
    if declaration.jump:
        from mapkit.games.roles.side import out_of_reach, reach

        own_reach = reach.unreached
        if declaration.conditions:
            own_rules.insert(own_rules.index(UNREACHABLE) + 1, out_of_reach.OUT_OF_REACH)
    return Rulebook(
        [
            *_merged(about_text, _text_rules(declaration), outdated),
            *_merged(about_pieces, own_rules, outdated),
        ],
        book.unreached if inherited.keeps_reach else own_reach,
        lambda level: [*book.zones(level), *spawn_distance.zones(level)],
        moves_from_start,
    )


def _text_rules(declaration: Declaration) -> list[Rule]:
    """The rules about how the map is typed, and about its outline."""
    is_rectangle = not declaration.short_rows
    has_one_level = not (declaration.several_levels or declaration.storage.embedded)
    has_spaces = declaration.other or any(entry.symbol == " " for entry in declaration.tiles)
    chosen = (
        (BAD_HEADER, declaration.storage.header),
        (replace(typing_slips.EMPTY_FILE, check=_no_level), True),
        (typing_slips.BLANK_LINE, is_rectangle and has_one_level),
        (typing_slips.WHITESPACE, is_rectangle and not (has_spaces or declaration.has_words)),
        (row_lengths.NOT_RECTANGULAR, is_rectangle),
        (replace(_UNKNOWN_TILE, check=_unknown_tile), not declaration.other),
        (HEADER_MISMATCH, declaration.storage.header),
        (shape.WRONG_SIZE, declaration.size),
        (shape.TOO_SMALL, declaration.enclosed == "border"),
        (shape.OPEN_BORDER, declaration.enclosed == "border"),
    )
    return [rule for rule, applies in chosen if applies]


def _piece_rules(declaration: Declaration) -> list[Rule]:
    """The rules about the pieces, and about whether the level can be won."""
    win = declaration.conditions
    can_start_on_exit = any({"player", "exit"} <= set(tile.roles) for tile in declaration.tiles)
    chosen = (
        (replace(_MISSING_PIECE, check=_missing_piece), True),
        (pieces.EXTRA_PIECE, True),
        (BAD_START, START in inheritance_of(declaration).options),
        (OPEN_MAP, declaration.enclosed == "reach"),
        (UNREACHABLE, "collect-all" in win or "reach-exit" in win),
        (GOAL_COUNT, "cover-goals" in win),
        (spawn_distance.SPAWN_DISTANCE, declaration.distances),
        (DEAD_BOX, "cover-goals" in win),
        (UNWINNABLE, win and (declaration.slide or declaration.roles & _CANNOT_BE_TAKEN_BACK)),
        (NOTHING_TO_DO, win and ("reach-exit" not in win or can_start_on_exit)),
    )
    return [rule for rule, applies in chosen if applies]


def _is_before_pieces(rule: Rule) -> bool:
    return rule.name != "missing-piece"


def _merged(inherited: Iterable[Rule], own: Sequence[Rule], outdated: set[str]) -> list[Rule]:
    """The inherited rules and then the table's own. Of two with one name the inherited is kept.

    An outdated rule gives its place to the table's own, or is dropped if there is none.
    """
    remaining, merged = {rule.name: rule for rule in own}, []
    for rule in inherited:
        twin = remaining.pop(rule.name, None)
        if rule.name in outdated:
            merged += [twin] if twin else []
        else:
            merged.append(_both(rule, twin) if twin is spawn_distance.SPAWN_DISTANCE else rule)
    return [*merged, *remaining.values()]


def _both(first: Rule, second: Rule) -> Rule:
    return replace(first, check=lambda level: chain(first.check(level), second.check(level)))


def _no_level(level: Level) -> Iterator[Fault]:
    for fault in typing_slips.EMPTY_FILE.check(level):
        if level.source and level.source.text.string.strip():
            fault.message = "no line of the file is a row of a map"
        yield fault


def _missing_piece(level: Level) -> Iterator[Fault]:
    """Where a level has the players of one of the game's options, name it and add no other."""
    tiles = tiles_of(level)
    for fault in _MISSING_PIECE.check(level):
        for option, symbols in () if count_with(level, "player") else tiles.declaration.starts:
            if all(tiles.by_word.get(symbol, 0) in level.grid.cells for symbol in symbols):
                fault.hint += f". If the players are {listed(symbols)}, say so"
                fault.setting, fault.repair = (option, "true"), None
        yield fault


def _unknown_tile(level: Level) -> Iterator[Fault]:
    for fault in _UNKNOWN_TILE.check(level):
        if hint := _other_notation(level, fault):  # a repair would lose what the text says
            fault.hint, fault.repair = hint, None
        yield fault


def _other_notation(level: Level, fault: Fault) -> str | None:
    """The hint for a fault whose characters are no typos, but mean something elsewhere."""
    if (source := level.source) is None:
        return None
    if not fault.cells:
        comment = tiles_of(level).declaration.comment
        has_comment = comment and any(comment in note for note in source.notes.values())
        return "put the comment on a line of its own" if has_comment else None
    unknown = "".join(map(level.symbol, unknown_codes(level)))
    separator = tiles_of(level).declaration.storage.separator
    if separator and (other := next((s for s in ",;\t " if unknown.count(s) > 2), None)):
        found, declared = quote_symbol(other), quote_symbol(separator)
        return f"{found} stands between the cells, but the game's `separator` is {declared}"
    has_counts = "|" in unknown or any(source.text.line(n)[:1].isdigit() for n in source.lines)
    if has_counts and tiles_of(level).declaration.reads_sok:
        return "a run-length row has a wall at each end, and a tile or a group after each count"
    if has_counts and not source.places and re.fullmatch("[0-9|()]+", unknown):
        return "run-length rows are not read: write every tile out, and each row on its own line"
    return None


def _allows(level: Level, tile: Tile, cell: int) -> bool:
    is_outside = tiles_of(level).declaration.enclosed and level.grid.on_border(cell)
    return not is_outside and spawn_distance.allows(level, tile, cell)
