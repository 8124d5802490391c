"""The options that good maps need: extra letters, and whatever else a fault asks for.

That a map would pass with an option is never enough, since it may simply be broken. The source,
the map's name or other maps must bear it out.
"""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.level import FIRST_STRAY
from mapkit.core.options import Options, Value
from mapkit.core.parts import art_of
from mapkit.core.tiles import Tile
from mapkit.core.words import counted, listed
from mapkit.init.draft import file_pattern, folder_pattern
from mapkit.init.intent import is_bonus, is_surely_broken, sounds_broken
from mapkit.init.maps import Map
from mapkit.init.program import Program
from mapkit.render.sprite_names import telling_words


class Allowance(NamedTuple):
    option: str
    value: Value
    patterns: list[str]
    maps: list[Map]
    """All that the patterns match."""
    why: str


class Need(NamedTuple):
    """One letter or word of an option's value."""

    item: str
    maps: list[Map]
    source: str | None = None
    """The file that bears it out."""


class Allowances:
    """For the maps of one game. Each allowance is given to its maps as it is found."""

    def __init__(self, game: Game, maps: Sequence[Map], program: Program) -> None:
        self._game, self._maps, self._program = game, maps, program
        self._good = [found for found in maps if not sounds_broken(found.path)]
        self._symbols = [tile.symbol for tile in game.tiles(game.configure())]
        self._has_parser = program.reads_maps(self._symbols)
        self._has_bonus_folder = any(is_bonus(found.folder) for found in maps)

    def __iter__(self) -> Iterator[Allowance]:
        for step in (self._settings, self._letters):
            for allowance in list(step()):
                for found in allowance.maps:
                    found.given[allowance.option] = allowance.value
                yield allowance

    def _settings(self) -> Iterator[Allowance]:
        asked = _settings_asked(self._good)
        for option in self._game.options:
            items = asked.get(option.name, {})
            if not items or any(_added_tile(self._game, option.name, item[-1]) for item in items):
                continue
            if isinstance(option.default, bool):
                maps = [found for own in items.values() for found in own]
                if self._allows_several(option.name, maps):
                    why = f"{counted(len(maps), 'map')} need {option.name}; nothing forbids it."
                    patterns = [file_pattern(found.path) for found in maps]
                    yield Allowance(option.name, True, patterns, maps, why)
                continue
            needs = [
                Need(word, own, self._program.file_with_string(word)) for word, own in items.items()
            ]
            if needs := [need for need in needs if need.source or self._is_usual(need.maps)]:
                needs = needs[:1] if option.choices else needs
                yield self._allowance(option.name, ",".join(need.item for need in needs), needs)

    def _allows_several(self, option: str, maps: Sequence[Map]) -> bool:
        """Whether a limit that the option lifts is no limit of this program."""
        broken = (found for found in self._maps if is_surely_broken(found.path))
        if len(maps) < 2 or any(f.fails() and not f.fails({option: True}) for f in broken):
            return False
        if len(maps) > 2 and 2 * len(maps) > len(self._good):
            return True
        game = self._game
        lifted = game.tiles(game.configure({option: True})).by_code
        tiles = [tile for tile in game.tiles(game.configure()) if lifted.get(tile.code) != tile]
        words = [word for tile in tiles for word in (tile.symbol.lower(), *self._words_of(tile))]
        return self._has_parser and not self._program.holds_to_one(words)

    def _letters(self) -> Iterator[Allowance]:
        by_letter: defaultdict[str, list[Map]] = defaultdict(list)
        for found in self._good:
            for letter in _unknown_letters(found):
                by_letter[letter].append(found)
        sure, doubtful = [], []
        for letter, maps in sorted(by_letter.items()):
            option, mentions = self._option_for(letter, maps[0])
            source = self._program.file_with_letter(letter, self._symbols)
            if source and is_bonus(source) and self._has_bonus_folder:
                maps = self._without_strays(maps)
            if not (option and maps):
                continue
            in_bonus = sum(is_bonus(found.path) for found in maps)
            is_possible = source or not self._has_parser
            if in_bonus > 1 or (is_possible and len(maps) > 1) or (source and mentions):
                sure.append((option, Need(letter, maps, source)))
            elif is_possible and self._is_usual(maps):
                # In one map only it may be a slip, and in the source a key or a flood's mark.
                doubtful.append((option, Need(letter, maps, source)))
        by_option = defaultdict(list)
        for option, need in sure or doubtful:
            by_option[option].append(need)
        for option, needs in by_option.items():
            yield self._allowance(option, "".join(need.item for need in needs), needs)

    def _option_for(self, letter: str, example: Map) -> tuple[str | None, int]:
        """The option that takes the letter, and how often the source calls it such a tile."""
        advised = {fault.setting for fault in example.faults() if fault.setting}
        ranked = [
            (
                self._program.mentions(letter, self._words_of(tile)),
                tile.name[0].lower() == letter.lower(),
                (option.name, letter) in advised,
                place,
                option.name,
            )
            for place, option in enumerate(self._game.options)
            if (tile := _added_tile(self._game, option.name, letter))
        ]
        mentions, *_, name = max(ranked, default=(0, False, False, 0, None))
        return name, mentions

    def _words_of(self, tile: Tile) -> list[str]:
        return telling_words(tile, art_of(self._game))

    def _is_usual(self, maps: Sequence[Map]) -> bool:
        alone = len(self._good) == 1 and self._has_parser
        return len(maps) > 1 or alone or any(is_bonus(found.path) for found in maps)

    def _without_strays(self, maps: list[Map]) -> list[Map]:
        """Among mandatory maps, one with a letter of the bonus is broken."""
        usual = self._folders_mostly(maps)
        return [found for found in maps if is_bonus(found.path) or found.folder in usual]

    def _folders_mostly(self, maps: Sequence[Map]) -> set[str]:
        held = Counter(found.folder for found in self._good)
        needing = Counter(found.folder for found in maps)
        return {folder for folder, count in needing.items() if 2 * count > held[folder]}

    def _allowance(self, option: str, value: str, needs: Sequence[Need]) -> Allowance:
        maps = list(dict.fromkeys(found for need in needs for found in need.maps))
        items = listed([f"'{need.item}'" for need in needs], limit=8)
        sources = list(dict.fromkeys(need.source for need in needs if need.source))
        where = f"and in {listed(sources, limit=2)}" if sources else "but in no source file"
        why = f"For {option}: {items} in {counted(len(maps), 'map')}, {where}."
        return Allowance(option, value, *self._scope(maps), why)

    def _scope(self, maps: Sequence[Map]) -> tuple[list[str], list[Map]]:
        """Whole folders where a new map would need the same, and else the very files."""
        bonus_folders = {_bonus_folder(found.folder) for found in maps} - {""}
        mixed = {found.folder for found in self._maps if sounds_broken(found.path)}
        mixed |= {found.folder for found in maps if is_bonus(posixpath.basename(found.path))}
        folders = self._folders_mostly(maps) - mixed if self._game.extensions else set()
        wanted, patterns, covered = set(maps), set(), []
        for found in self._maps:
            ending = posixpath.splitext(found.path)[1]
            if (bonus := _bonus_folder(found.folder)) in bonus_folders:
                patterns.add(folder_pattern(bonus))
            elif found.folder in folders and ending in self._game.extensions:
                patterns.add(f"{folder_pattern(found.folder)}*{ending}")
            elif found in wanted or is_bonus(found.path):
                patterns.add(file_pattern(found.path))
            else:
                continue
            covered.append(found)
        return sorted(patterns), covered


def _settings_asked(maps: Sequence[Map]) -> dict[str, dict[str, list[Map]]]:
    """By option and by item of its value, the maps whose faults ask for it."""
    asked: dict[str, dict[str, list[Map]]] = {}
    for found in maps:
        settings = (fault.setting for fault in found.faults() if fault.setting and fault.is_error)
        pairs = (
            (name, item) for name, value in settings for item in value.replace(",", " ").split()
        )
        for name, item in dict.fromkeys(pairs):
            asked.setdefault(name, {}).setdefault(item, []).append(found)
    return asked


def _unknown_letters(found: Map) -> set[str]:
    return {
        chr(code)
        for level in found.levels()
        if not (level.source and level.source.foreign)
        for code in set(level.grid.cells.translate(None, level.tiles.codes))
        if ord(" ") < code < FIRST_STRAY - 1
    }


def _added_tile(game: Game, option: str, letter: str) -> Tile | None:
    """The tile that the letter becomes as that option's value, if the option takes letters."""
    try:
        options: Options = game.configure({option: letter})
        tile = game.tiles(options).by_code.get(ord(letter))
    except MapkitError:
        return None
    return None if ord(letter) in game.tiles(game.configure()).by_code else tile


def _bonus_folder(folder: str) -> str:
    """The outermost folder on the way that is named for the bonus; empty if none is."""
    parts = folder.split("/")
    depth = next((depth for depth, part in enumerate(parts, 1) if is_bonus(part)), 0)
    return "/".join(parts[:depth])
