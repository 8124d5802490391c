"""Which maps are broken on purpose. A name must say so: a verdict alone never does."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from mapkit.core.words import counted
from mapkit.survey.draft import Table, file_pattern, files_block, folder_pattern
from mapkit.survey.intent import Intent, deciding_folder, of_file, sounds_broken
from mapkit.survey.maps import Map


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
        yield _expecting("invalid", _patterns(singles), why)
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
                why = f"Named as broken, for what mapkit only warns of: {counted(len(own), 'map')}."
                block = _expecting(rule, _patterns(own), why)
                if trial:
                    block.add("set", trial)
                yield block


def _warnings(found: Map, trial: Mapping[str, object]) -> list[str]:
    return [fault.rule.name for fault in found.faults(trial) if not fault.is_error]


def _patterns(maps: Sequence[Map]) -> list[str]:
    return sorted(file_pattern(found.path) for found in maps)


def _expecting(verdict: str, patterns: list[str], why: str) -> Table:
    block = files_block(patterns, why)
    block.add("expect", verdict)
    return block
