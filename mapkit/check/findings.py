"""The results of checking a map. Both classes are part of the public API."""

from dataclasses import dataclass

from mapkit.core.rule import FixKind, Severity


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One fault of a map."""

    rule: str
    severity: Severity
    message: str
    hint: str = ""
    """How to mend it."""
    cells: tuple[tuple[int, int], ...] = ()
    """The file's line and column, from 1, of up to 1,000 of the places with the fault."""
    count: int = 1
    """How many places have the fault."""
    fix: FixKind | None = None
    """Whether `fix` mends it by default (`safe`), only with `repair`, or not at all."""
    level: int | None = None
    """Which level has the fault, from 1, in a game whose files hold several."""
    end_line: int | None = None
    end_column: int | None = None
    """The end of the first place, exclusive: the column just after its last character.

    It equals `column` where something is missing, and is None for a fault of the whole file.
    """

    @property
    def line(self) -> int | None:
        """The line of the first place, or None for a fault of the whole file."""
        return self.cells[0][0] if self.cells else None

    @property
    def column(self) -> int | None:
        return self.cells[0][1] if self.cells else None


@dataclass(frozen=True, kw_only=True)
class Report:
    """The verdict on one map."""

    path: str | None
    game: str | None
    """The game's name, or None if the file could not be read far enough to tell."""
    valid: bool
    findings: tuple[Finding, ...] = ()
    expected: str = "valid"
    """What `mapkit.toml` expects: `valid`, `invalid`, or the name of a rule that is raised."""
    companion: "Report | None" = None
    """The verdict on a file that this one names. `valid` is then true only if both are."""

    @property
    def ok(self) -> bool:
        """Whether the verdict is the expected one."""
        if self.expected in ("valid", "invalid"):
            return self.valid == (self.expected == "valid")
        return any(finding.rule == self.expected for finding in self.findings)
