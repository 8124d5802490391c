"""How a widget has something done."""

from collections.abc import Callable

Perform = Callable[[Callable[[], object]], None]
"""Runs an action, shows its refusal as a message, and brings the window up to date."""
