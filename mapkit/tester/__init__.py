"""Run somebody's program on cases whose verdicts are known, as an evaluator would."""
