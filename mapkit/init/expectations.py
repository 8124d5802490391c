"""Which maps are broken on purpose. A name must say so: a verdict alone never does."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from mapkit.core.words import counted
from mapkit.init.draft import Table, file_pattern, files_block, folder_pattern
from mapkit.init.intent import Intent, deciding_folder, of_file, sounds_broken
from mapkit.init.maps import Map

_FIRST_WORD = re.compile(r"[A-Za-z]+(?:[-_]|(?=[0-9]))")
_LEAST_FAMILY = 3


def expectation_blocks(maps: Sequence[Map]) -> Iterator[Table]:
    maps = [found for found in maps if found.data is not None]
    failing = {found for found in maps if found.fails()}
    by_folder: defaultdict[str, list[Map]] = defaultdict(list)
    for found in maps:
        by_folder[deciding_folder(found.folder)[0]].append(found)
    folders = [name for name, held in by_folder.items() if _is_for_broken(name, held, failing)]
    in_folders = {found for folder in folders for found in by_folder[folder]}
    spared = {found for found in in_folders - failing if of_file(found.path) is Intent.GOOD}
    singles = [
        found
        for found in maps
        if found not in in_folders and _is_broken_by_name(found, found in failing)
    ]
    if folders:
        # A later pattern wins, and a folder sorts before those in it.
        inner = [name for name in by_folder if name.startswith(tuple(f"{f}/" for f in folders))]
        patterns = [
            "!" * (name not in folders) + folder_pattern(name)
            for name in sorted({*folders, *inner})
        ]
        patterns += sorted(f"!{file_pattern(found.path)}" for found in spared)
        count = counted(len(in_folders - spared), "map")
        yield _expecting("invalid", patterns, f"Broken on purpose, by the folder's name: {count}.")
    if singles:
        why = f"Broken on purpose, by the file's name: {counted(len(singles), 'map')}."
        yield _expecting("invalid", _patterns_by_prefix(singles, maps), why)
    passing = (in_folders - spared).union(singles) - failing
    good = [found for found in maps if not sounds_broken(found.path)]
    yield from _warning_blocks([found for found in maps if found in passing], good)


def _is_for_broken(folder: str, held: Sequence[Map], failing: set[Map]) -> bool:
    _, said = deciding_folder(folder)
    mostly_fail = 2 * len(failing.intersection(held)) > len(held)
    return said is Intent.INVALID or (said is Intent.SUSPECT and mostly_fail)


def _is_broken_by_name(found: Map, fails: bool) -> bool:
    said = of_file(found.path)
    if deciding_folder(found.folder)[1] is Intent.GOOD:
        return said is Intent.INVALID and fails
    return said is Intent.INVALID or (said is Intent.SUSPECT and fails)


def _warning_blocks(passing: Sequence[Map], good: Sequence[Map]) -> Iterator[Table]:
    """What mapkit only warns of, many programs refuse; but not what their good maps have too."""
    for game in dict.fromkeys(found.game for found in passing):
        left = [found for found in passing if found.game is game]
        trials = [{option.name: option.trial} for option in game.options if option.trial]
        for trial in [{}, *trials]:
            tolerated = {r for found in good if found.game is game for r in _warnings(found, trial)}
            by_rule = defaultdict(list)
            for found in left:
                rules = (rule for rule in _warnings(found, trial) if rule not in tolerated)
                by_rule[next(rules, "")].append(found)
            left = by_rule.pop("", [])
            for rule, own in by_rule.items():
                why = f"Named as broken, but {rule} is only a warning: {counted(len(own), 'map')}."
                block = _expecting(rule, _patterns(own), why)
                if trial:
                    block.add("set", trial)
                yield block


def _warnings(found: Map, trial: Mapping[str, object]) -> list[str]:
    return [fault.rule.name for fault in found.faults(trial) if not fault.is_error]


def _patterns(maps: Sequence[Map]) -> list[str]:
    return sorted(file_pattern(found.path) for found in maps)


def _patterns_by_prefix(broken: Sequence[Map], maps: Sequence[Map]) -> list[str]:
    """`/maps/invalid_*.ber` for a family of names, so that it takes in those added later."""
    families = Counter(map(_family, broken))
    others = [found.path for found in set(maps).difference(broken)]

    @cache
    def pattern_of(start: str, ending: str) -> str | None:
        is_family = families[start, ending] >= _LEAST_FAMILY and of_file(start) is Intent.INVALID
        if not is_family or any(path.startswith(start) for path in others):
            return None
        # The word must end where it does now: `err*` would take in `errand`.
        digit = "[0-9]" * start[-1].isalpha()
        return f"{file_pattern(start)}{digit}*{file_pattern(ending).removeprefix('/')}"

    return sorted({pattern_of(*_family(found)) or file_pattern(found.path) for found in broken})


def _family(found: Map) -> tuple[str, str]:
    """The path to the end of the name's first word, and the extension."""
    stem, ending = posixpath.splitext(posixpath.basename(found.path))
    word = _FIRST_WORD.match(stem)
    return (posixpath.join(found.folder, word[0]), ending) if word else (found.path, "")


def _expecting(verdict: str, patterns: list[str], why: str) -> Table:
    block = files_block(patterns, why)
    block.add("expect", verdict)
    return block
