"""Readers of XPM, XPM42 and PNG files."""
