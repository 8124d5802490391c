import pytest_asyncio

from tests.lsp.editor import Editor


@pytest_asyncio.fixture
async def start_server():
    """Start `mapkit lsp` behind a client with the capabilities of a real editor."""
    started = []

    async def start_one(*arguments, **keywords):
        started.append(await Editor.start(*arguments, **keywords))
        return started[-1]

    yield start_one
    for editor in started:
        await editor.stop()


@pytest_asyncio.fixture
async def editor(start_server):
    return await start_server()
