"""Rules about how a file was named and saved, for games whose programs are strict about it."""

import os
from collections.abc import Iterator
from dataclasses import replace

from mapkit.core.level import Level
from mapkit.core.rule import Fault, Fix, Rule
from mapkit.core.words import visible

_REJECTED = "most C programs reject the file as saved"


def _extension(level: Level) -> Iterator[Fault]:
    wanted = level.game.extension
    if level.filename is not None and not level.filename.endswith(level.game.extensions or ""):
        stem = os.path.basename(level.filename).partition(".")[0] or "map"
        yield Fault(f"the file name must end in {wanted}", f"rename it to {visible(stem)}{wanted}")


def _hidden_name(level: Level) -> Iterator[Fault]:
    extension = level.game.extension
    name = level.filename
    if name is not None and name.endswith(extension) and os.path.basename(name) == extension:
        yield Fault(
            f"the file is called just {extension}, which many programs reject",
            f"rename it to map{extension}",
        )


def _line_endings(level: Level) -> Iterator[Fault]:
    if level.layout.newline != "\n":
        kind = "CRLF (Windows)" if level.layout.newline == "\r\n" else "CR"
        yield Fault(f"lines end in {kind}; {_REJECTED}", "save with LF line ends", safe_fix=_use_lf)


def _encoding(level: Level) -> Iterator[Fault]:
    if level.layout.bom or level.layout.encoding != "utf-8":
        kind = "UTF-8 with a byte order mark" if level.layout.encoding == "utf-8" else "UTF-16"
        yield Fault(f"the file is {kind}; {_REJECTED}", "save as plain UTF-8", safe_fix=_use_utf_8)


def _use_lf(level: Level) -> Iterator[Fix]:
    layout = level.layout._replace(newline="\n")
    yield Fix(replace(level, layout=layout), "changed the line ends to LF")


def _use_utf_8(level: Level) -> Iterator[Fix]:
    layout = level.layout._replace(encoding="utf-8", bom=False)
    yield Fix(replace(level, layout=layout), "saved as plain UTF-8")


EXTENSION = Rule(
    "extension",
    "The file's name does not end in the game's extension, in lower case. "
    "Programs must refuse such a file. Standard input and Tiled files are exempt.",
    _extension,
    title="Wrong extension",
    spoils_play=False,
)
HIDDEN_NAME = Rule(
    "hidden-name",
    "The file's whole name is the extension. "
    "Some programs take that for a hidden file with no extension, and refuse it.",
    _hidden_name,
    "warning",
    title="The file has no name",
)
LINE_ENDINGS = Rule(
    "line-endings",
    "Lines end in CRLF or CR. A C program that splits on LF sees the CR as an unknown tile.",
    _line_endings,
    "warning",
    title="Wrong line ends",
)
ENCODING = Rule(
    "encoding",
    "The file has a byte order mark or is UTF-16. A C program sees the extra bytes as tiles.",
    _encoding,
    "warning",
    title="Unusual encoding",
)
