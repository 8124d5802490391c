"""A private X server, for the tests and the benchmarks."""

import subprocess
from contextlib import contextmanager


@contextmanager
def private_display(size):
    """Yields the display's name. The server outlives its clients, one after another."""
    command = f"Xvfb -displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset".split()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
