"""A-Maze-ing's rules, in the order in which they are checked and repaired."""

from collections.abc import Callable, Iterable

from mapkit.check.rules import saving
from mapkit.check.rules.typing_slips import EMPTY_FILE
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule, Rulebook, Severity
from mapkit.games.amazeing import path_rules, text_rules, wall_rules


def _maze_rule(
    name: str,
    explanation: str,
    check: Callable[[Level], Iterable[Fault]],
    severity: Severity = "error",
    title: str = "",
) -> Rule:
    """A rule that is skipped unless the level is a rectangle of digits."""
    return Rule(
        name,
        explanation,
        lambda level: check(level) if text_rules.is_readable(level) else (),
        severity,
        title=title,
    )


RULES = Rulebook(
    [
        EMPTY_FILE,
        Rule(
            "not-rectangular",
            "The rows differ in length. The rules about walls are skipped until they do not.",
            text_rules.not_rectangular,
            title="Rows differ in length",
        ),
        Rule(
            "unknown-tile",
            "The grid holds something that is not a hexadecimal digit. "
            "The rules about walls are skipped until it is gone.",
            text_rules.unknown_tile,
            title="Unknown tile",
        ),
        Rule(
            "bad-footer",
            "The empty line, the entry, the exit or the path is missing or malformed, or more text "
            "follows. The entry and the exit are bare x,y, and the path holds only N, E, S and W.",
            text_rules.bad_footer,
            title="Malformed footer",
        ),
        _maze_rule(
            "one-sided-wall",
            "Two neighbours disagree about the wall between them. "
            "For the other rules such a wall is closed.",
            wall_rules.one_sided_wall,
            title="One-sided wall",
        ),
        _maze_rule(
            "open-border",
            "A wall on the outer edge is open. It must be closed even at the entry and the exit.",
            wall_rules.open_border,
            title="Gap in the border",
        ),
        _maze_rule(
            "bad-endpoint",
            "The entry or the exit is off the grid or solid, or they are the same cell. "
            "The column comes first, and both count from 0.",
            path_rules.bad_endpoint,
            title="Misplaced entry or exit",
        ),
        _maze_rule(
            "unreachable",
            "A cell that is not solid cannot be reached from the entry.",
            wall_rules.unreachable,
            title="Cannot be reached",
        ),
        _maze_rule(
            "open-area",
            "A 3x3 block of cells has no inner wall. No corridor may be wider than 2 cells.",
            wall_rules.open_area,
            title="Too wide an open area",
        ),
        _maze_rule(
            "not-perfect",
            "The maze has a loop, though `perfect` is set. "
            "A perfect maze has exactly one way between any two cells.",
            wall_rules.not_perfect,
            title="The maze has a loop",
        ),
        _maze_rule(
            "wrong-path",
            "The written path crosses a wall, leaves the grid or does not end at the exit.",
            path_rules.wrong_path,
            title="The path is wrong",
        ),
        _maze_rule(
            "long-path",
            "The written path leads to the exit, but a shorter one exists.",
            path_rules.long_path,
            title="A shorter path exists",
        ),
        Rule(
            "config-mismatch",
            "A maze's size, entry or exit is not what its configuration asks for. "
            "It is raised when the configuration is checked, in the file that OUTPUT_FILE names.",
            path_rules.config_mismatch,
            title="Not as configured",
            spoils_play=False,
        ),
        _maze_rule(
            "no-42",
            'A maze of 9x7 or more has no solid cell. The subject asks for a "42" drawn with them.',
            wall_rules.no_42,
            "warning",
            title="The 42 is missing",
        ),
        _maze_rule(
            "not-a-board",
            "With `perfect=false`, the maze is no board to play on. A board has 2 independent "
            "loops or more, 2 dead ends at most, and open corners and middle. A dead end that only "
            "solid cells and the border wall in does not count.",
            wall_rules.not_a_board,
            "warning",
            title="Not a playable board",
        ),
        Rule(
            "final-newline",
            "A maze's last line does not end in a newline. The subject asks for one on every line.",
            text_rules.final_newline,
            "warning",
            title="No final newline",
        ),
        text_rules.saving_rule(
            saving.LINE_ENDINGS, "Lines end in CRLF or CR. The subject asks for LF alone."
        ),
        text_rules.saving_rule(
            saving.ENCODING,
            "The file has a byte order mark or is UTF-16. Programs see the extra bytes as cells.",
        ),
    ],
    wall_rules.unreached,
)
