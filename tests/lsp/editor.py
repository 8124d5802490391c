"""A small code editor around pytest-lsp's client, which also checks each answer's form."""

import asyncio
import re
import time
from pathlib import Path

import pytest_lsp
from lsprotocol import types
from pygls.uris import to_fs_path

from tests.support import MAPKIT, text_of

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def uri_of(name):
    return Path(name).absolute().as_uri()


def span(where):
    return where.start.line, where.start.character, where.end.line, where.end.character


def codes(diagnostics):
    return [each.code for each in diagnostics]


def declared(settings, *symbols):
    """A game with the extension `.g`, from the symbols of its wall, floor, player and exit."""
    roles = zip(symbols, ("solid", "floor", "player", "exit"), strict=True)
    tiles = [f'"{symbol}" = {{ name = "{role}", is = "{role}" }}' for symbol, role in roles]
    return "\n".join(["[games.g]", 'extension = ".g"', settings, "[games.g.tiles]", *tiles])


def applied(text, edits, units="utf-16"):
    """The text after the edits, made as the protocol says."""
    codec, size = _CODECS[units]
    starts = [0, *(end.end() for end in re.finditer("\r\n|\r|\n", text))]

    def offset(position):
        line = re.match("[^\r\n]*", text[starts[position.line] :])[0].encode(codec)
        assert position.character * size <= len(line)
        return starts[position.line] + len(line[: position.character * size].decode(codec))

    result, done = "", 0
    for edit in edits:
        assert offset(edit.range.start) >= done
        result += text[done : offset(edit.range.start)] + edit.new_text
        done = offset(edit.range.end)
    return result + text[done:]


async def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        await asyncio.sleep(0.01)


class Editor:
    def __init__(self, client, units):
        self.client, self.units = client, units
        self.texts, self.announced, self.refreshes = {}, [], []
        self.published, self._version = [], 0

    @classmethod
    async def start(cls, spec="neovim@v0.11.0", units="utf-16", options=None, command=MAPKIT):
        editor = cls(client := pytest_lsp.make_test_lsp_client(), units)
        client.feature("mapkit/checked")(lambda params: editor.announced.append(params.uri))
        for method in (types.WORKSPACE_SEMANTIC_TOKENS_REFRESH, types.WORKSPACE_CODE_LENS_REFRESH):
            client.feature(method)(lambda params, method=method: editor.refreshes.append(method))
        client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = (
            editor.published.append
        )
        await client.start_io(*command, "lsp", "--stdio")
        able = pytest_lsp.client_capabilities(spec)
        able.general = types.GeneralClientCapabilities(position_encodings=[units])
        params = types.InitializeParams(capabilities=able, initialization_options=options)
        editor.capabilities = (await client.initialize_session(params)).capabilities
        return editor

    async def stop(self):
        await self.client.shutdown_session()
        await self.client.stop()

    def send(self, name, text):
        """Open or change a document, without waiting."""
        self._version += 1
        if name in self.texts:
            document = types.VersionedTextDocumentIdentifier(
                version=self._version, uri=uri_of(name)
            )
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri_of(name), "plaintext", self._version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = text

    async def type(self, name, rows=None, *, text=None):
        """Give a document these rows, this text or else its file's, and return its diagnostics."""
        if text is None:
            text = Path(name).read_bytes().decode() if rows is None else text_of(rows)
        self.send(name, text)
        await until(lambda: any(each.version == self._version for each in self.published))
        return self.shown(name)

    def shown(self, name):
        last = next(each for each in reversed(self.published) if each.uri == uri_of(name))
        return list(last.diagnostics)

    async def shows(self, name, *rules):
        await until(lambda: codes(self.shown(name)) == list(rules))

    def close(self, name):
        del self.texts[name]
        document = types.TextDocumentIdentifier(uri_of(name))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    async def ask(self, method, name, **params):
        """Send a request about a document, such as `hover`."""
        method = f"textDocument/{method}"
        document = types.TextDocumentIdentifier(uri_of(name))
        params = types.METHOD_TO_TYPES[method][2](text_document=document, **params)
        return await self.client.protocol.send_request_async(method, params)

    async def actions(self, name, line, only=None, character=0):
        where = types.Range(types.Position(line, character), types.Position(line, character))
        context = types.CodeActionContext([], only)
        return list(await self.ask("codeAction", name, range=where, context=context) or ())

    async def formatted(self, name):
        edits = await self.ask("formatting", name, options=types.FormattingOptions(4, True))
        return applied(self.texts[name], edits or (), self.units)

    async def apply(self, action):
        """Make an action's edits in the buffer, which is opened if need be, and save nothing."""
        ((uri, edits),) = action.edit.changes.items()
        name = Path(to_fs_path(uri)).relative_to(Path.cwd()).as_posix()
        text = self.texts[name] if name in self.texts else Path(name).read_bytes().decode()
        return await self.type(name, text=applied(text, edits, self.units))

    async def hover(self, name, line, character):
        found = await self.ask("hover", name, position=types.Position(line, character))
        return found and found.contents.value

    async def tokens(self, name, **part):
        """Each token's line, text and type."""
        found = await self.ask(f"semanticTokens/{'range' if part else 'full'}", name, **part)
        legend = self.capabilities.semantic_tokens_provider.legend.token_types
        data, (codec, size) = found.data if found else [], _CODECS[self.units]
        lines, line, start, tokens = self.texts[name].split("\n"), 0, 0, []
        for index in range(0, len(data), 5):
            down, right, length, kind, _ = data[index : index + 5]
            line, start = line + down, right if down else start + right
            text = lines[line].encode(codec)[start * size : (start + length) * size]
            assert len(text) == length * size
            tokens.append((line, text.decode(codec), legend[kind]))
        return tokens

    async def lenses(self, name):
        found = await self.ask("codeLens", name) or ()
        return [
            lens if lens.command else await self.client.code_lens_resolve_async(lens)
            for lens in found
        ]

    async def picture(self, name, **params):
        params = {"textDocument": {"uri": uri_of(name)}, **params}
        return await self.client.protocol.send_request_async("mapkit/picture", params)
