"""Decide whether a memory error is the program's, or that of MiniLibX, GLFW, a driver or X."""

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
_MLX_FUNCTION = re.compile("mlx_|lodepng|glad|strlcpy_is_not_posix")
_HELPER = re.compile(
    r"ft_(str|mem|lst|put|is|split|substr|atoi|itoa|[cm]alloc|bzero|printf)|get_next_line|gnl"
)
"""libft's functions. A fault that shows in one of them is nearly always its caller's."""
_HELPER_FILES = ("ft_split.c", "get_next_line")
"""The files of libft that have static functions, whose names are the student's choice."""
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
    def in_x(self) -> bool:
        return self.is_in(_X)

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
    in_x = [frame for frame in inner if frame.in_x]
    return not (is_leak and in_x) or bool(_CALLER_MUST_FREE.match(in_x[-1].function))


def blames_program_for_uninitialised(stack: Sequence[Frame]) -> bool:
    """Whether the program used an uninitialised value. MiniLibX sends some to X on its own."""
    inner = list(takewhile(lambda frame: frame.in_library, stack))
    if len(inner) == len(stack) or not blames_program(stack, is_leak=False):
        return False
    caller = stack[len(inner)].function
    # What these functions test is the pointer that they were given.
    in_mlx = _MLX_FUNCTION.match(caller) and not caller.startswith("mlx_destroy")
    return not in_mlx and not any(frame.in_x for frame in inner)


def place_in(stack: Sequence[Frame]) -> str:
    """The innermost call in the program's own code, as `file:line in function`, or else empty."""
    own = [
        frame
        for frame in stack
        if not (frame.in_library or _MLX_FUNCTION.match(frame.function) or frame.function == "?")
    ]
    while len(own) > 1 and (
        _HELPER.match(own[0].function) or own[0].place.startswith(_HELPER_FILES)
    ):
        del own[0]
    if not own or own[0].function == "(below main)":
        return ""
    frame = own[0]
    return f"{frame.place} in {frame.function}" if frame.place else f"in {frame.function}"


def sanitizer_place(report: str) -> str:
    """The place of the error in a sanitizer's report, or else empty."""
    stack = _SANITIZER_FRAME.findall(report.partition("Sanitizer: ")[2].partition("\n\n")[0])
    frames = (
        _frame(function, where)._replace(place=_source_line(where))
        for function, where in stack
        if not function.startswith("_") and "sanitizer" not in where
    )
    return place_in(list(frames))


def _source_line(where: str) -> str:
    found = re.search(r"[^/]+:\d+", where)
    return found[0] if found else ""


def sanitizer_blames_program(report: str) -> bool:
    """Whether any leak in LeakSanitizer's report is the program's."""
    leaks = re.split(r"(?:Direct|Indirect) leak of", report)[1:]
    stacks = ([_frame(*found) for found in _SANITIZER_FRAME.findall(leak)] for leak in leaks)
    return not leaks or any(blames_program(stack[1:], is_leak=True) for stack in stacks)


def _frame(function: str, where: str) -> Frame:
    """Parse a frame. `where` is `(binary+offset)`, or a source file that stands for its binary."""
    binary = where.lstrip("(").partition("+0x")[0]
    return Frame(function, "" if "<unknown module>" in where else binary)
