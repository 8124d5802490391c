"""Decide whether a leak is the program's fault, or that of GLFW, a graphics driver or X."""

import os
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

_GRAPHICS = re.compile(
    r"lib(glfw|GL|EGL|OpenGL|glapi|gallium|LLVM|drm|gbm|vulkan|nvidia|wayland|decor|SDL)|_dri\."
)
_X = re.compile(r"lib(X|xcb|xkb)")
_SYSTEM = re.compile(r"vgpreload|ld-|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|[al]san)[.-]")
_SYSTEM_FOLDERS = ("/usr/lib", "/lib")
_GLFW_FUNCTION = re.compile("_?glfw")
_CALLS_BACK = re.compile("Input|Events")
_CALLER_MUST_FREE = re.compile("X(OpenDisplay|CreateGC|(Shm)?CreateImage|GetImage|SubImage)$")
_SANITIZER_FRAME = re.compile(r"^ *#\d+ 0x\w+ +(?:in (\S+) )?(\S.*)", re.MULTILINE)


class Frame(NamedTuple):
    function: str
    binary: str
    """The path of the program or library. Empty for a driver that has been unloaded."""
    place: str = ""
    """The place in the source, as `file:line`."""

    def is_in(self, libraries: re.Pattern[str]) -> bool:
        return bool(libraries.search(os.path.basename(self.binary)))

    @property
    def in_library(self) -> bool:
        if not self.binary or self.binary.startswith(_SYSTEM_FOLDERS):
            return True
        return any(map(self.is_in, (_SYSTEM, _GRAPHICS, _X)))


def blames_program(stack: Sequence[Frame], is_leak: bool) -> bool:
    """Whether the program is at fault. `stack` runs outward from the allocation or access."""
    inner = list(takewhile(lambda frame: frame.in_library, stack))
    if any(not frame.binary or frame.is_in(_GRAPHICS) for frame in inner):
        return False
    # MLX42 may build GLFW into the program. Its event loop calls the program's own hooks.
    glfw = [frame for frame in stack[len(inner) :] if _GLFW_FUNCTION.match(frame.function)]
    if glfw and not _CALLS_BACK.search(glfw[0].function):
        return False
    in_x = [frame for frame in inner if frame.is_in(_X)]
    return not (is_leak and in_x) or bool(_CALLER_MUST_FREE.match(in_x[-1].function))


def sanitizer_blames_program(report: str) -> bool:
    """Whether any leak in LeakSanitizer's report is the program's."""
    leaks = re.split(r"(?:Direct|Indirect) leak of", report)[1:]
    stacks = ([_frame(*found) for found in _SANITIZER_FRAME.findall(leak)] for leak in leaks)
    return not leaks or any(blames_program(stack[1:], is_leak=True) for stack in stacks)


def _frame(function: str, where: str) -> Frame:
    """Parse a frame. `where` is `(binary+offset)`, or a source file that stands for its binary."""
    binary = where.lstrip("(").partition("+0x")[0]
    return Frame(function, "" if "<unknown module>" in where else binary)
