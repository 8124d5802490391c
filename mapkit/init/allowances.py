"""Choose the options that good maps need, such as the letters of enemies.

That a map would pass with an option is never enough, since it may simply be broken. The source,
the map's name or other maps must confirm it.
"""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.level import FIRST_STRAY
from mapkit.core.options import Option, Value
from mapkit.core.parts import art_of
from mapkit.core.tiles import Tile
from mapkit.core.words import counted, listed
from mapkit.init.draft import file_pattern, folder_pattern
from mapkit.init.intent import is_bonus, is_surely_broken, sounds_broken
from mapkit.init.maps import Map, good_maps
from mapkit.init.program import Program
from mapkit.render.sprite_names import words_naming


class Allowance(NamedTuple):
    option: str
    value: Value
    patterns: list[str]
    maps: list[Map]
    """Every map that the patterns match."""
    why: str


class Need(NamedTuple):
    """One letter or word of an option's value."""

    item: str
    maps: list[Map]
    source: str | None = None
    """The source file that has the letter or word."""


class Allowances:
    """Iterates over the options that one game's maps need, and sets each in `Map.given`."""

    def __init__(self, game: Game, maps: Sequence[Map], program: Program) -> None:
        self._game, self._maps, self._program = game, maps, program
        self._good = good_maps(maps)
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
                yield from self._flag(option.name, [m for maps in items.values() for m in maps])
            else:
                yield from self._words(option, items)

    def _flag(self, option: str, maps: list[Map]) -> Iterator[Allowance]:
        if self._allows_several(option, maps):
            why = f"{counted(len(maps), 'map')} need {option}; nothing forbids it."
            yield Allowance(option, True, [file_pattern(found.path) for found in maps], maps, why)

    def _words(self, option: Option, items: dict[str, list[Map]]) -> Iterator[Allowance]:
        needs = [Need(word, items[word], self._program.file_with_string(word)) for word in items]
        if needs := [need for need in needs if need.source or self._is_usual(need.maps)]:
            needs = needs[:1] if option.choices else needs
            yield self._allowance(option.name, ",".join(need.item for need in needs), needs)

    def _allows_several(self, option: str, maps: Sequence[Map]) -> bool:
        """Whether the program allows several of the tile whose limit of one the option lifts."""
        broken = (found for found in self._maps if is_surely_broken(found.path))
        if len(maps) < 2 or any(f.fails() and not f.fails({option: True}) for f in broken):
            return False
        if len(maps) > 2 and 2 * len(maps) > len(self._good):
            return True
        game = self._game
        lifted = game.tiles(game.configure({option: True})).by_code
        tiles = [tile for tile in game.tiles(game.configure()) if lifted.get(tile.code) != tile]
        words = [word for tile in tiles for word in (tile.symbol.lower(), *self._words_of(tile))]
        return self._has_parser and not self._program.limits_to_one(words)

    def _letters(self) -> Iterator[Allowance]:
        by_letter: defaultdict[str, list[Map]] = defaultdict(list)
        for found in self._good:
            for letter in _unknown_letters(found):
                by_letter[letter].append(found)
        sure: defaultdict[str, list[Need]] = defaultdict(list)
        doubtful: defaultdict[str, list[Need]] = defaultdict(list)
        for letter, maps in sorted(by_letter.items()):
            option, mentions = self._option_for(letter, maps[0])
            need = self._need_of(letter, maps)
            if option and need.maps and self._is_sure(need, mentions):
                sure[option].append(need)
            elif option and need.maps and self._is_possible(need) and self._is_usual(need.maps):
                # In one map only it may be a slip, and in the source a key or a flood's mark.
                doubtful[option].append(need)
        for option, needs in (sure or doubtful).items():
            yield self._allowance(option, "".join(need.item for need in needs), needs)

    def _need_of(self, letter: str, maps: list[Map]) -> Need:
        source = self._program.file_with_letter(letter, self._symbols)
        if source and is_bonus(source) and self._has_bonus_folder:
            # Among mandatory maps, an odd one with a letter of the bonus is broken.
            usual = self._folders_mostly(maps)
            maps = [found for found in maps if is_bonus(found.path) or found.folder in usual]
        return Need(letter, maps, source)

    def _is_possible(self, need: Need) -> bool:
        return bool(need.source) or not self._has_parser

    def _is_sure(self, need: Need, mentions: int) -> bool:
        in_bonus = [found for found in need.maps if is_bonus(found.path)]
        is_common = len(in_bonus) > 1 or (self._is_possible(need) and len(need.maps) > 1)
        return is_common or bool(need.source and mentions)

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
        return words_naming(tile, art_of(self._game))

    def _is_usual(self, maps: Sequence[Map]) -> bool:
        alone = len(self._good) == 1 and self._has_parser
        return len(maps) > 1 or alone or any(is_bonus(found.path) for found in maps)

    def _folders_mostly(self, maps: Sequence[Map]) -> set[str]:
        """The folders in which most good maps are among `maps`."""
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
        """The patterns of an allowance, and the maps that they match.

        A whole folder is taken where a new map in it would need the option too.
        """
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
    """For each option and each item of its value, the maps whose errors suggest that setting."""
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
        options = game.configure({option: letter})
        tile = game.tiles(options).by_code.get(ord(letter))
    except MapkitError:
        return None
    return None if ord(letter) in game.tiles(game.configure()).by_code else tile


def _bonus_folder(folder: str) -> str:
    """The path up to the first folder that is named for the bonus; empty if none is."""
    parts = folder.split("/")
    depth = next((depth for depth, part in enumerate(parts, 1) if is_bonus(part)), 0)
    return "/".join(parts[:depth])
