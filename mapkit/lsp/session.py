"""The open documents, and the order in which work on them is done.

The event loop only reads and writes messages. One worker thread checks and answers, and is given
a document's newest text when it is free, so that typing queues no work.
"""

import asyncio
import os
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from operator import attrgetter
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

import mapkit
from mapkit.lsp.buffer import Buffer, path_key
from mapkit.lsp.checking import Checked, Checker
from mapkit.lsp.diagnostics import diagnostics_of

T = TypeVar("T")

_POLL_SECONDS = 0.25


class Session(LanguageServer):
    def __init__(self) -> None:
        # The incremental sync of pygls corrupts a text that holds a form feed.
        super().__init__("mapkit", mapkit.__version__, types.TextDocumentSyncKind.Full)
        self.announces_maps = False
        """Whether the client asked for `mapkit/checked` after each check of a map."""
        self._buffers: dict[str, Buffer] = {}
        self._waiting: dict[str, None] = {}
        """The documents to check, in order."""
        self._published: dict[str, Checked] = {}
        self._has_waiting = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._checker = Checker()
        self._worker, self._solver = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def client_has(self, capability: str) -> Any:
        """The value of a capability such as `text_document.code_lens`, or None."""
        with suppress(AttributeError):
            return attrgetter(capability)(self.client_capabilities)
        return None

    def buffer(self, uri: str) -> Buffer | None:
        path = to_fs_path(uri)
        return self._buffers.get(path_key(path)) if path else None

    def take_text(self, uri: str, text: str, version: int) -> None:
        """A document that is no file has no name to tell its game by, and is left alone."""
        if path := to_fs_path(uri):
            units = getattr(
                self.workspace.position_encoding, "value", self.workspace.position_encoding
            )
            key = path_key(path)
            buffer = Buffer(uri, os.path.abspath(path), text, version, str(units))
            self._buffers = self._buffers | {key: buffer}  # the worker may be reading the old one
            self._queue(key)

    def close(self, uri: str) -> None:
        if buffer := self.buffer(uri):
            self._buffers = {key: each for key, each in self._buffers.items() if each is not buffer}
            if self._published.pop(path_key(buffer.path), None):
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def start_task(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # the event loop keeps only a weak reference
        task.add_done_callback(self._tasks.discard)

    def _queue(self, *keys: str) -> None:
        self._waiting |= dict.fromkeys(keys)
        self._has_waiting.set()

    async def keep_watching(self) -> None:
        """Notice changes to the files that results depend on. Polling works with every client."""

        def outdated() -> list[str]:
            self._checker.buffers = self._buffers
            return self._checker.outdated(dict(self._published))

        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if keys := await asyncio.get_running_loop().run_in_executor(self._worker, outdated):
                self._queue(*keys)
                self._refresh()

    async def keep_checking(self) -> None:
        while await self._has_waiting.wait():
            key = next(iter(self._waiting))
            del self._waiting[key]
            if not self._waiting:
                self._has_waiting.clear()
            if (buffer := self._buffers.get(key)) is None:
                continue
            try:
                answer = await self.answer(buffer.uri, lambda each: (each, diagnostics_of(each)))
            except JsonRpcContentModified:
                continue
            except Exception as error:
                self.complain(f"mapkit could not check {os.path.basename(buffer.path)}: {error!r}")
                continue
            if answer:
                self._publish(*answer)

    def _publish(self, checked: Checked, diagnostics: list[types.Diagnostic]) -> None:
        buffer = checked.buffer
        self._published[path_key(buffer.path)] = checked
        params = types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
        self.text_document_publish_diagnostics(params)
        if self.announces_maps and checked.verdict:
            self.protocol.notify("mapkit/checked", {"uri": buffer.uri})

    def _refresh(self) -> None:
        """Have the client ask again, since answers changed while the text did not."""
        if self.client_has("workspace.semantic_tokens.refresh_support"):
            self.workspace_semantic_tokens_refresh(None)
        if self.client_has("workspace.code_lens.refresh_support"):
            self.workspace_code_lens_refresh(None)

    async def answer(self, uri: str, job: Callable[[Checked], T]) -> T | None:
        """Run a job on the document's result. None if the document is not open."""
        if (buffer := self.buffer(uri)) is None:
            return None

        def work() -> T:
            self._checker.buffers = self._buffers
            checked = self._checker.result(buffer)
            self._refuse_stale(buffer)
            return job(checked)

        return await self._run(self._worker, buffer, work)

    async def solve(self, buffer: Buffer, job: Callable[[], T]) -> T:
        """Run a job that waits for the solver, on a thread of its own so that checks go on."""
        return await self._run(self._solver, buffer, job)

    async def _run(self, thread: ThreadPoolExecutor, buffer: Buffer, job: Callable[[], T]) -> T:
        def unless_stale() -> T:
            self._refuse_stale(buffer)
            return job()

        result = await asyncio.get_running_loop().run_in_executor(thread, unless_stale)
        self._refuse_stale(buffer)
        return result

    def _refuse_stale(self, buffer: Buffer) -> None:
        if self._buffers.get(path_key(buffer.path)) is not buffer:
            raise JsonRpcContentModified

    def complain(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
