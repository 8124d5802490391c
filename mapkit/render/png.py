"""Large palette PNGs, written band by band on every core. Pillow needs the whole image at once."""

import os
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO, NamedTuple

import numpy as np

from mapkit.render.painter import Bytes
from mapkit.render.picture import BoardPicture

_LEVEL = 3
"""The zlib level. Tiles repeat so much that a low one does nearly as well as the default."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_MODE = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x5e", b"\x03\x00"
_ADLER_BASE = 65521
_MOST_THREADS = 4


class Packed(NamedTuple):
    deflated: bytes
    checksum: int
    length: int


def write_png(stream: BinaryIO, board: BoardPicture) -> None:
    """Write a board that has a palette."""

    def chunk(kind: bytes, data: bytes) -> None:
        body = kind + data
        stream.write(struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body)))

    stream.write(_SIGNATURE)
    chunk(b"IHDR", struct.pack(">IIBB3x", *board.size, _BITS, _PALETTE_MODE))
    chunk(b"PLTE", bytes(board.palette or ()))
    chunk(b"IDAT", _ZLIB_HEADER)
    checksum = zlib.adler32(b"")
    with ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as pool:
        for packed in pool.map(lambda band: _pack(board.pixels(band)), board.bands):
            chunk(b"IDAT", packed.deflated)
            checksum = _extended(checksum, packed)
    chunk(b"IDAT", _LAST_BLOCK + struct.pack(">I", checksum))
    chunk(b"IEND", b"")


def _pack(pixels: Bytes) -> Packed:
    """Compress one band. A flush ends it on a whole byte, so that bands can be concatenated."""
    rows = np.pad(pixels, ((0, 0), (1, 0)))  # Each row starts with its filter type, 0 for none.
    packer = zlib.compressobj(_LEVEL, wbits=-zlib.MAX_WBITS)
    deflated = packer.compress(rows.data) + packer.flush(zlib.Z_SYNC_FLUSH)
    return Packed(deflated, zlib.adler32(rows.data), rows.size)


def _extended(checksum: int, more: Packed) -> int:
    """Combine the Adler-32 checksums of two parts. Each is a sum of bytes and a sum of sums."""
    (sums, total), (more_sums, more_total) = (divmod(c, 1 << 16) for c in (checksum, more.checksum))
    sums += more_sums + more.length * (total - 1)
    return (sums % _ADLER_BASE) << 16 | (total + more_total - 1) % _ADLER_BASE
