"""Read the client's messages with few hand-overs between threads.

The reader of pygls goes to a thread and back for each line of a message's header, and again for
its body. Together that takes longer than checking a map.
"""

import asyncio
import io
import threading
from contextlib import suppress
from typing import BinaryIO

from pygls.io_ import StdoutWriter, run_async
from pygls.lsp.server import LanguageServer

_CHUNK_BYTES = 1 << 16


def talk(server: LanguageServer, requests: io.BufferedReader, answers: BinaryIO) -> None:
    """Serve until the client says `exit` or goes away."""
    server.protocol.set_writer(StdoutWriter(answers))
    reader, complain = _Reader(requests), server.report_server_error
    with suppress(BrokenPipeError, KeyboardInterrupt, SystemExit):
        asyncio.run(run_async(threading.Event(), reader, server.protocol, error_handler=complain))


class _Reader:
    """Takes all that has arrived at once, which is usually a whole message."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._stream, self._ahead = stream, b""

    async def readline(self) -> bytes:
        while b"\n" not in self._ahead:
            if not (chunk := await asyncio.to_thread(self._stream.read1, _CHUNK_BYTES)):
                return b""
            self._ahead += chunk
        return self._take(self._ahead.index(b"\n") + 1)

    async def readexactly(self, n: int) -> bytes:
        await asyncio.sleep(0)  # a request must take its text before a later change replaces it
        if len(self._ahead) < n:
            self._ahead += await asyncio.to_thread(self._stream.read, n - len(self._ahead))
        return self._take(n)

    def _take(self, count: int) -> bytes:
        taken, self._ahead = self._ahead[:count], self._ahead[count:]
        return taken
