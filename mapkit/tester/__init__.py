"""Run somebody's program on cases whose verdicts are known, as an evaluator would."""

GAMES = ("so_long", "cub3d", "amazeing")
"""The games that have a suite in `mapkit.tester.suites`. The first is the default."""
