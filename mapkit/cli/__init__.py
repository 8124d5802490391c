"""The command line: arguments and exit codes, a module for each command."""

import atexit
import errno
import gc
import os
import sys
from contextlib import suppress

from mapkit.core.errors import MapkitError, reason, with_flag_hint
from mapkit.core.words import visible


def main() -> None:
    """Run a command, and turn whatever goes wrong into one line and an exit status."""
    _prepare_streams()
    _tune_garbage_collector()
    # numpy would start a thread for each core as it loads, and mapkit multiplies no matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        try:
            from mapkit.cli.app import build_app

            build_app(sys.argv[1:])(prog_name="mapkit")
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except MapkitError as error:
        _fail(with_flag_hint(error))
    except OSError as error:
        _silence_output()
        if _is_closed_pipe(error):
            sys.exit(2)
        _fail(
            f"{visible(str(error.filename))}: {reason(error)}" if error.filename else reason(error)
        )
    except MemoryError:
        _fail("out of memory")
    except Exception as error:
        if os.environ.get("MAPKIT_DEBUG"):
            raise
        _fail(f"internal error: {visible(repr(error))} (set MAPKIT_DEBUG=1 for a traceback)")


def _tune_garbage_collector() -> None:
    """Collect rarely: scanning the objects that imports make costs a tenth of a short run."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _prepare_streams() -> None:
    # Windows would write to a pipe or a file in a code page, where readers expect UTF-8.
    is_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            stream.reconfigure(
                encoding="utf-8" if is_code_page else None, errors="backslashreplace"
            )


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    is_invalid_write = error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)


def _silence_output() -> None:
    """Keep the interpreter's last flush from failing again, with a traceback."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> None:
    with suppress(OSError):
        print(f"mapkit: {message}", file=sys.stderr)
    sys.exit(2)
