#!/bin/sh
# Install the system tools that the tests need, as root on Debian; elsewhere name what is missing.
# With the argument `venv`, do that for Python's venv module alone.
set -eu

python=${PYTHON:-python3}

find_missing() {
    missing=
    if [ "${1:-}" = venv ]; then
        "$python" -c 'import ensurepip' 2>/dev/null || missing=python3-venv
        return
    fi
    for pair in Xvfb:xvfb xdotool:xdotool tiled:tiled valgrind:valgrind cc:gcc git:git make:make; do
        command -v "${pair%:*}" >/dev/null || missing="$missing ${pair#*:}"
    done
    "$python" -c 'import tkinter' 2>/dev/null || missing="$missing python3-tk"
    echo '#include <X11/Xlib.h>' | cc -E - >/dev/null 2>&1 || missing="$missing libx11-dev libc6-dev"
}

find_missing "$@"
if [ -n "$missing" ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    echo "Installing:$missing"
    apt-get update -qq || true
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing >/dev/null || true
    find_missing "$@"
fi
if [ -n "$missing" ]; then
    echo "Missing, by their Debian names: $missing" >&2
    if [ "${CI:-}" = true ] || [ "${1:-}" = venv ]; then exit 1; fi
    echo "The tests that need them are skipped." >&2
fi
