"""Bytes to text and back, whatever editor saved them."""

import codecs

from mapkit.core.errors import LoadError
from mapkit.core.source import Layout

_BOM = "\ufeff"
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def decode(data: bytes) -> tuple[str, Layout]:
    """The text, with no BOM and `\\n` for every line end, and the layout that it was in."""
    encoding = _UTF_16.get(data[:2], "utf-8")
    try:
        text = data.decode(encoding, _error_handler(encoding))
    except UnicodeDecodeError:
        raise LoadError("unreadable", "the file starts as UTF-16 but is not valid UTF-16") from None
    if "\0" in text:
        raise LoadError("unreadable", "the file holds NUL bytes: it is not a text file")
    bom = text.startswith(_BOM)
    if bom:
        text = text.lstrip(_BOM)
    newline = "\n"
    if "\r" in text:
        newline = "\r\n" if "\r\n" in text else "\r"
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text, Layout(encoding, bom, newline, text.endswith("\n"))


def encode(text: str, layout: Layout) -> bytes:
    """`text`, whose lines end in `\\n`, as a file in that layout."""
    text = text.removesuffix("\n")
    if text and layout.final_newline:
        text += "\n"
    text = _BOM * layout.bom + text.replace("\n", layout.newline)
    return text.encode(layout.encoding, _error_handler(layout.encoding))


def _error_handler(encoding: str) -> str:
    # Bytes that are not UTF-8 are unknown tiles, and must survive a save.
    return "surrogateescape" if encoding == "utf-8" else "strict"
