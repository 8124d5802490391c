import io
import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from mapkit.cli import main
from tests.support import text_of

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Each test runs in an empty folder, with a data folder of its own and no display."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MAPKIT_DATA", str(tmp_path_factory.mktemp("data")))
    monkeypatch.setenv("MAPKIT_DEBUG", "1")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


_CORPUS = os.environ.get("MAPKIT_CORPUS") and Path(os.environ["MAPKIT_CORPUS"]).resolve()


@pytest.fixture
def corpus():
    return _CORPUS or pytest.skip("MAPKIT_CORPUS is not set")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(monkeypatch, capsys):
    """Run the command line in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["mapkit", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as exit:
            main()
        return Result(exit.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def write():
    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else text_of(content).encode())
        return path

    return write
