"""Connect each message of the protocol to the code that answers it."""

import logging
import os
from functools import partial
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from mapkit.lsp import actions, header, lenses, levels, picture, tiles
from mapkit.lsp.launch import launch
from mapkit.lsp.session import Session
from mapkit.tasks.processes import take_over

server = Session()

_LEGEND = types.SemanticTokensLegend(list(tiles.TOKEN_TYPES), [])
_ACTION_KINDS = [actions.QUICK_FIX, actions.FIX_ALL]


def serve() -> None:
    if not os.environ.get("MAPKIT_DEBUG"):  # pygls logs a traceback for each stale request
        logging.getLogger("pygls").setLevel(logging.CRITICAL)
    requests, answers = take_over(0), take_over(1)
    server.start_io(os.fdopen(requests, "rb"), os.fdopen(answers, "wb"))


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    options = params.initialization_options
    server.announces_maps = isinstance(options, dict) and options.get("checked") is True
    server.start_task(server.keep_checking())
    server.start_task(server.keep_watching())


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    server.take_text(document.uri, document.text, document.version)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    document = params.text_document
    for change in params.content_changes[-1:]:
        server.take_text(document.uri, change.text, document.version)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    server.close(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(_ACTION_KINDS))
async def code_action(params: types.CodeActionParams) -> list[types.CodeAction] | None:
    can_create = "create" in (
        server.client_has("workspace.workspace_edit.resource_operations") or ()
    )
    job = partial(actions.code_actions, params=params, can_create=can_create)
    return await server.answer(params.text_document.uri, job)


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
async def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    return await server.answer(params.text_document.uri, actions.safe_edits)


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, _LEGEND)
async def all_tokens(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    return await server.answer(params.text_document.uri, partial(tiles.semantic_tokens, part=None))


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, _LEGEND)
async def some_tokens(params: types.SemanticTokensRangeParams) -> types.SemanticTokens | None:
    job = partial(tiles.semantic_tokens, part=params.range)
    return await server.answer(params.text_document.uri, job)


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    formats = server.client_has("text_document.hover.content_format") or ()
    job = partial(tiles.hover, where=params.position, markdown=types.MarkupKind.Markdown in formats)
    return await server.answer(params.text_document.uri, job)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_COLOR)
async def colours(params: types.DocumentColorParams) -> list[types.ColorInformation]:
    return await server.answer(params.text_document.uri, header.colours) or []


@server.feature(types.TEXT_DOCUMENT_COLOR_PRESENTATION)
async def spellings(params: types.ColorPresentationParams) -> list[types.ColorPresentation]:
    job = partial(header.spellings, params=params)
    return await server.answer(params.text_document.uri, job) or []


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_LINK)
async def links(params: types.DocumentLinkParams) -> list[types.DocumentLink] | None:
    return await server.answer(params.text_document.uri, header.links)


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["/"]))
async def completion(params: types.CompletionParams) -> list[types.CompletionItem] | None:
    job = partial(header.completions, where=params.position)
    return await server.answer(params.text_document.uri, job)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
    return await server.answer(params.text_document.uri, levels.outline)


@server.feature(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensOptions(resolve_provider=True))
async def code_lenses(params: types.CodeLensParams) -> list[types.CodeLens] | None:
    return await server.answer(params.text_document.uri, lenses.lenses)


@server.feature(types.CODE_LENS_RESOLVE)
async def resolve_lens(lens: types.CodeLens) -> types.CodeLens:
    if lens.command or not lens.data:
        return lens
    checked = await server.answer(lens.data["uri"], lambda checked: checked)
    text = ""
    if checked and checked.map and lens.data["level"] <= len(checked.map.levels):
        job = partial(lenses.verdict_with_route, checked, checked.map.at(lens.data["level"]))
        text = await server.solve(checked.buffer, job)
    return types.CodeLens(lens.range, lenses.label(text))


@server.feature("mapkit/picture")
async def draw(params: Any) -> dict[str, str] | None:
    line = getattr(params, "line", None) or 0
    return await server.answer(params.textDocument.uri, partial(picture.picture, line=line))


@server.command("mapkit.edit")
async def edit(uri: str, level: int) -> None:
    await _launch("edit", uri, level)


@server.command("mapkit.play")
async def play(uri: str, level: int) -> None:
    await _launch("play", uri, level)


async def _launch(command: str, uri: str, level: int) -> None:
    """Only mapkit is ever started, and only on a map that is open."""
    checked = await server.answer(uri, lambda checked: checked)
    if not (checked and checked.map and 1 <= level <= len(checked.map.levels)):
        raise JsonRpcInvalidParams("that is no level of an open map")
    server.start_task(launch(command, checked, checked.map.at(level), server.complain))
