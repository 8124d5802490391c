"""Run somebody's so_long program against maps whose verdicts are known."""
