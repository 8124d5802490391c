"""Run a game's rules on a level."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from mapkit.core.configuration import Configuration, Subject
from mapkit.core.parts import configurations_of, rules_of
from mapkit.core.rule import Fault, Rule
from mapkit.core.words import listed


def check(subject: Subject, ignore: Collection[str] = ()) -> list[Fault]:
    return _faults(subject, lambda rule: rule.name not in ignore)


def _faults(subject: Subject, is_wanted: Callable[[Rule[Any]], bool]) -> list[Fault]:
    """The faults of the wanted rules. Any other is run only if a wanted one depends on it."""
    found: list[Fault] = []
    put_off: list[Rule[Any]] = []
    for rule in _rules_for(subject):
        if not (is_wanted(rule) or rule.halts):
            if rule.severity == "error":
                put_off.append(rule)
            continue
        if rule.needs_valid:
            while put_off and not _spoil_play(found):
                found += put_off.pop(0).faults(subject)
            if _spoil_play(found):
                continue
        faults = rule.faults(subject)
        found += faults
        if faults and rule.halts:
            break
    wanted = [fault for fault in found if is_wanted(fault.rule)]
    raised = {fault.rule.name for fault in wanted}
    return [fault for fault in wanted if fault.unless not in raised]


def _spoil_play(faults: Iterable[Fault]) -> bool:
    return any(fault.spoils_play for fault in faults)


def _rules_for(subject: Subject) -> Sequence[Rule[Any]]:
    part = configurations_of if isinstance(subject, Configuration) else rules_of
    return part(subject.game).rules


def blockers(subject: Subject) -> list[Fault]:
    """The errors that keep a level from being played. No rule can be ignored for this."""
    errors = _faults(subject, lambda rule: rule.severity == "error")
    return [fault for fault in errors if fault.spoils_play]


def why_ignoring_fails(faults: Iterable[Fault], ignore: Collection[str]) -> str:
    """Explain why a level that passes with some rules ignored still cannot be played."""
    ignored = [fault for fault in faults if fault.spoils_play and fault.rule.name in ignore]
    if not ignored:
        return ""
    names = listed(list(dict.fromkeys(f"'{fault.rule.name}'" for fault in ignored)))
    text = f"ignoring {names} lets the map pass the checks, but play needs a level without it"
    options = [fault.setting[0] for fault in ignored if fault.setting]
    return f"{text}; the option '{options[0]}' makes it part of the game" if options else text
