"""Check that a seed repeats a maze. The subject names no key for it, so the key is sought first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from mapkit.tester.cases import Case, Verdict
from mapkit.tester.plan import Check, once
from mapkit.tester.suites.amazeing.configs import SEED, Configs
from mapkit.tester.suites.amazeing.trial import Trials

_SETTING = re.compile(
    r"[#\s]*(\w*(?:seed|graine|semilla|semente)\w*)\s*=\s*([^\s#]*)\s*(?:[#(].*)?", re.IGNORECASE
)
_SWITCH_VALUES = ("true", "false", "yes", "no", "on", "off")
_EXPECTED = "the same maze in two runs with one seed"


def seed_keys(config: Sequence[str]) -> list[str]:
    """The keys for a seed in the lines of the program's own configuration, even in comments.

    There are none if a key such as `USE_SEED` switches the seed, since then it proves nothing.
    """
    settings = [found for line in config if (found := _SETTING.fullmatch(line))]
    if any(setting[2].lower() in _SWITCH_VALUES for setting in settings):
        return []
    return list(dict.fromkeys(setting[1] for setting in settings))


class SeedChecks:
    def __init__(self, trials: Trials, configs: Configs, own_keys: Sequence[str]) -> None:
        self._trials, self._configs, self._own_keys = trials, configs, own_keys
        self._keys = list(dict.fromkeys([*own_keys, SEED]))
        self._seed = 1 + configs.seed % 99
        self._found = once(self._find_key)

    def checks(self) -> Iterator[Check]:
        first = self._keys[0]
        yield Check(self._case("perfect", first, self._seed), lambda case: self._found()[1])
        for name, seed in (("imperfect", self._seed), ("zero", 0)):
            yield Check(self._case(name, first, seed), partial(self._with_found_key, name, seed))

    def _case(self, name: str, key: str, seed: int) -> Case:
        further = self._configs.further_keys.items()
        others = {other: value for other, value in further if other.upper() != key.upper()}
        changes = {"PERFECT": str(name != "imperfect"), key: str(seed)}
        return replace(self._configs, further_keys=others).valid(f"seed/{name}", changes, _EXPECTED)

    def _find_key(self) -> tuple[str | None, Verdict]:
        """The key that works, if one does, and the verdict on a perfect maze."""
        verdicts = []
        for key in self._keys:
            verdicts.append(self._twice(self._case("perfect", key, self._seed), key, probing=True))
            if verdicts[-1].result == "pass":
                return key, verdicts[-1]
        first = verdicts[0]
        if first.failed and not self._own_keys:
            why = f"config.txt shows no key for the seed, and {SEED} does not repeat a maze"
            return None, Verdict(first.case, "not-checked", why)
        return None, first

    def _with_found_key(self, name: str, seed: int, case: Case) -> Verdict:
        key, first = self._found()
        if not key:
            why = "seed/perfect failed" if first.failed else first.detail
            return Verdict(case, "not-checked", why)
        verdict = self._twice(self._case(name, key, seed), key)
        if seed == 0 and verdict.result in ("wrong-output", "rejected-valid"):
            why = f"{key}=0 does not repeat a maze, but 0 may stand for no seed"
            return Verdict(verdict.case, "disputed", why)
        return verdict

    def _twice(self, case: Case, key: str, probing: bool = False) -> Verdict:
        """Run a case twice. When `probing` a key, another seed must also give another maze."""
        grids = []
        for _ in range(2):
            trial = self._trials.run(case)
            if not trial.maze:
                return self._trials.without_valid_maze(trial)
            grids.append(trial.maze.grid.cells)
        if grids[0] != grids[1]:
            return Verdict(case, "wrong-output", f"two runs with the same {key} gave two mazes")
        if probing:
            other = self._trials.run(self._case("perfect", key, self._seed + 1)).maze
            if other and other.grid.cells == grids[0]:
                why = f"the maze is the same whatever {key} is, so no seed was seen to work"
                return Verdict(case, "not-checked", why)
        return Verdict(case, "pass", f"two runs with the same {key} gave the same maze")
