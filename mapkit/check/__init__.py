"""Checking levels: running the rules, settings, fixes and reports."""
