"""Run a game's rules on a level."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from mapkit.core.configuration import Configuration, Subject
from mapkit.core.parts import configurations_of, rules_of
from mapkit.core.rule import Fault, Rule
from mapkit.core.words import listed


def check(subject: Subject, ignore: Collection[str] = ()) -> list[Fault]:
    found: list[Fault] = []
    for rule in _rules_for(subject):
        if rule.needs_valid and any(fault.spoils_play for fault in found):
            continue
        # An ignored rule still runs: later rules rely on knowing what is broken.
        faults = rule.faults(subject)
        found += faults
        if faults and rule.halts:
            break
    wanted = [fault for fault in found if fault.rule.name not in ignore]
    raised = {fault.rule.name for fault in wanted}
    return [fault for fault in wanted if fault.unless not in raised]


def _rules_for(subject: Subject) -> Sequence[Rule[Any]]:
    part = configurations_of if isinstance(subject, Configuration) else rules_of
    return part(subject.game).rules


def blockers(subject: Subject) -> list[Fault]:
    """The errors that keep a level from being played. No rule can be ignored for this."""
    return [fault for fault in check(subject) if fault.spoils_play]


def why_ignoring_fails(faults: Iterable[Fault], ignore: Collection[str]) -> str:
    """For a level that passes the checks as they are set, and still cannot be played."""
    ignored = [fault for fault in faults if fault.spoils_play and fault.rule.name in ignore]
    if not ignored:
        return ""
    names = listed(list(dict.fromkeys(f"'{fault.rule.name}'" for fault in ignored)))
    text = f"ignoring {names} lets the map pass the checks, but play needs a level without it"
    options = [fault.setting[0] for fault in ignored if fault.setting]
    return f"{text}; the option '{options[0]}' makes it part of the game" if options else text
