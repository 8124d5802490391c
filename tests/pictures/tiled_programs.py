"""Run Tiled's own programs with no display."""

import os
import subprocess

from tests.support import need


def run_tiled(*command):
    need(command[0])
    here = os.getcwd()
    offscreen = {"QT_QPA_PLATFORM": "offscreen", "HOME": here, "XDG_RUNTIME_DIR": here}
    subprocess.run(command, env=os.environ | offscreen, check=True, capture_output=True)
