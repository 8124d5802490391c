"""Find the maps that are broken on purpose. Failing is not enough: a name must say so."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from mapkit.core.words import counted
from mapkit.init.draft import Table, file_pattern, files_block, folder_pattern
from mapkit.init.intent import Intent, deciding_folder, of_file
from mapkit.init.maps import Map, good_maps

_FIRST_WORD = re.compile(r"[A-Za-z]+(?:[-_]|(?=[0-9]))")
_LEAST_FAMILY = 3


def expectation_blocks(maps: Sequence[Map]) -> Iterator[Table]:
    """The `[[files]]` blocks that say which maps are expected to fail, or to raise a warning."""
    maps = [found for found in maps if found.data is not None]
    failing = set(filter(Map.fails, maps))
    by_folder: defaultdict[str, list[Map]] = defaultdict(list)
    for found in maps:
        by_folder[deciding_folder(found.folder)[0]].append(found)
    folders = [name for name, held in by_folder.items() if _is_for_broken(name, held, failing)]
    in_folders = set[Map]().union(*(by_folder[folder] for folder in folders))
    spared = {found for found in in_folders - failing if of_file(found.path) is Intent.GOOD}
    if folders:
        why = (
            f"Broken on purpose, by the folder's name: {counted(len(in_folders - spared), 'map')}."
        )
        yield files_block(_folder_patterns(folders, by_folder, spared), why, expect="invalid")
    singles = [f for f in maps if f not in in_folders and _is_broken_by_name(f, f in failing)]
    if singles:
        why = f"Broken on purpose, by the file's name: {counted(len(singles), 'map')}."
        yield files_block(_patterns_by_prefix(singles, maps), why, expect="invalid")
    yield from _warning_blocks(maps, (in_folders - spared).union(singles) - failing)


def _folder_patterns(broken: list[str], folders: Collection[str], spared: set[Map]) -> list[str]:
    """Patterns for the folders of broken maps, less the good folders and maps inside them."""
    inner = [name for name in folders if name.startswith(tuple(f"{each}/" for each in broken))]
    # A later pattern wins, and a folder sorts before those in it.
    patterns = [
        folder_pattern(name) if name in broken else f"!{folder_pattern(name)}"
        for name in sorted({*broken, *inner})
    ]
    return patterns + sorted(f"!{file_pattern(found.path)}" for found in spared)


def _is_for_broken(folder: str, held: Sequence[Map], failing: set[Map]) -> bool:
    _, said = deciding_folder(folder)
    mostly_fail = 2 * len(failing.intersection(held)) > len(held)
    return said is Intent.INVALID or (said is Intent.SUSPECT and mostly_fail)


def _is_broken_by_name(found: Map, fails: bool) -> bool:
    said = of_file(found.path)
    if deciding_folder(found.folder)[1] is Intent.GOOD:
        return said is Intent.INVALID and fails
    return said is Intent.INVALID or (said is Intent.SUSPECT and fails)


def _warning_blocks(maps: Sequence[Map], passing: set[Map]) -> Iterator[Table]:
    """Expect a warning of each map that is named as broken and passes, unless good maps raise it.

    Many programs refuse what mapkit only warns of.
    """
    for game in dict.fromkeys(found.game for found in maps if found in passing):
        own = [found for found in maps if found.game is game]
        left = [found for found in own if found in passing]
        trials = [{option.name: option.trial} for option in game.options if option.trial]
        for trial in [{}, *trials]:
            by_rule = _by_warning(left, good_maps(own), trial)
            left = by_rule.pop("", [])
            for rule, group in by_rule.items():
                why = (
                    f"Named as broken, but {rule} is only a warning: {counted(len(group), 'map')}."
                )
                block = files_block(sorted(file_pattern(f.path) for f in group), why, expect=rule)
                if trial:
                    block.add("set", trial)
                yield block


def _by_warning(
    maps: Sequence[Map], good: Sequence[Map], trial: Mapping[str, object]
) -> dict[str, list[Map]]:
    """Group maps by their first warning that no good map raises; under "" if they have none."""

    def warnings(found: Map) -> list[str]:
        return [fault.rule.name for fault in found.faults(trial) if not fault.is_error]

    tolerated = {rule for found in good for rule in warnings(found)}
    by_rule = defaultdict(list)
    for found in maps:
        by_rule[next((rule for rule in warnings(found) if rule not in tolerated), "")].append(found)
    return by_rule


def _patterns_by_prefix(broken: Sequence[Map], maps: Sequence[Map]) -> list[str]:
    """One pattern such as `/maps/invalid_*.ber` for each family of names, and one per other map."""
    families = Counter(map(_family, broken))
    others = [found.path for found in set(maps).difference(broken)]

    @cache
    def pattern_of(start: str, ending: str) -> str | None:
        is_family = families[start, ending] >= _LEAST_FAMILY and of_file(start) is Intent.INVALID
        if not is_family or any(path.startswith(start) for path in others):
            return None
        # The word must end where it does now: `err*` would take in `errand`.
        digit = "[0-9]" if start[-1].isalpha() else ""
        return f"{file_pattern(start)}{digit}*{file_pattern(ending).removeprefix('/')}"

    return sorted({pattern_of(*_family(found)) or file_pattern(found.path) for found in broken})


def _family(found: Map) -> tuple[str, str]:
    """The path up to the end of the file name's first word, and the extension."""
    stem, ending = posixpath.splitext(posixpath.basename(found.path))
    word = _FIRST_WORD.match(stem)
    return (posixpath.join(found.folder, word[0]), ending) if word else (found.path, "")
