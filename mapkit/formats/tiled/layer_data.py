"""The tile ids of a layer or chunk, in any of Tiled's encodings."""

import base64
import re
import sys
import zlib

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.uint32]
TileData = str | list[int] | Ids
"""The tiles of a layer: base64 text, or ids that are already decoded."""

TILE_ID = 0x0FFFFFFF  # the bits above say how the tile is flipped

# Split all at once, the numbers of a large layer would take gigabytes as strings.
_CSV_PIECE = re.compile(r"[^,].{0,65536}[^,]*", re.DOTALL)


def from_csv(text: str) -> TileData:
    pieces = [np.array(piece[0].split(","), np.uint32) for piece in _CSV_PIECE.finditer(text)]
    return np.concatenate(pieces) if pieces else []


def decode(data: TileData, compression: str | None, count: int) -> Ids:
    """Decode exactly `count` tile ids, which keep their flip bits."""
    if isinstance(data, str):
        # One id more than expected is enough to tell that there are too many.
        raw = _unpack(base64.b64decode(data), compression, 4 * (count + 1))
        ids = np.frombuffer(raw, "<u4")
    else:
        ids = np.asarray(data, np.uint32)
    if ids.shape != (count,):
        raise ValueError(f"a layer does not hold the {count:,} tiles that its size needs")
    return ids


def _unpack(packed: bytes, compression: str | None, limit: int) -> bytes:
    if not compression:
        return packed
    if compression not in ("zlib", "gzip", "zstd"):
        raise ValueError(f"a layer uses the unknown compression {compression!r}")
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        if compression == "zstd":
            return zstd.ZstdDecompressor().decompress(packed, limit)
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, limit)
    except (zlib.error, zstd.ZstdError):
        raise ValueError(f"a layer's {compression} data is damaged") from None
