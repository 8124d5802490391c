"""What to do on this system when a window cannot open. It must work with no Tk."""

import os
import platform
import sys
from contextlib import suppress

_WITH_UV = "run `uv tool install --force --managed-python .` in mapkit's folder"
_TK_PACKAGES = {
    "debian": "apt install {python}-tk",
    "fedora": "dnf install {python}-tkinter",
    "arch": "pacman -S tk",
    "suse": "zypper install python3{minor}-tk",
    "alpine": "apk add python3-tkinter",
}
"""How each family of Linux distributions installs Tk, by its ID in /etc/os-release."""


def for_missing_tk() -> str:
    """A package mends only the Python that it was built for, so this asks whose Python it is."""
    home, minor = os.path.realpath(sys.base_prefix), sys.version_info.minor
    if os.path.isdir(os.path.join(home, "conda-meta")):
        return "run `conda install --force-reinstall tk`"
    if "Cellar" in home:
        return f"run `brew install python-tk@3.{minor}`"
    if sys.platform == "win32":
        return "run Python's installer again, choose Modify, and tick 'tcl/tk and IDLE'"
    if sys.base_prefix == "/usr" and (command := _tk_package()):
        python = "python3" if _is_default_python() else f"python3.{minor}"
        return (
            f"run `sudo {command.format(python=python, minor=minor)}`, or without root {_WITH_UV}"
        )
    return _WITH_UV


def for_broken_tk() -> str:
    if names := [name for name in ("TCL_LIBRARY", "TK_LIBRARY") if os.environ.get(name)]:
        if sys.platform == "win32":
            return f"remove {' and '.join(names)} from the environment"
        return f"run `unset {' '.join(names)}`"
    return _WITH_UV


def for_no_display() -> str:
    if os.environ.get("SSH_CONNECTION"):
        return "connect again with `ssh -X`"
    if os.environ.get("WSL_DISTRO_NAME"):
        return "run `wsl --update` and then `wsl --shutdown` in Windows"
    if os.environ.get("WAYLAND_DISPLAY") and not os.environ.get("DISPLAY"):
        return "Tk needs XWayland, so install or enable it and log in again"
    if os.environ.get("DISPLAY"):
        return "run `export DISPLAY=...` with what `echo $DISPLAY` shows in a desktop's terminal"
    return "run this on a desktop, or connect with `ssh -X`"


def _is_default_python() -> bool:
    return os.path.realpath("/usr/bin/python3").endswith(f"3.{sys.version_info.minor}")


def _tk_package() -> str | None:
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        for family in (release["ID"], *release.get("ID_LIKE", "").split()):
            if family in _TK_PACKAGES:
                return _TK_PACKAGES[family]
    return None
