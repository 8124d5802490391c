"""Give a CI job the mapkit that is running: by its public address, or else as a wheel.

No package index is ever named. `mapkit` on PyPI is somebody else's, and nobody holds
`mapkit-games` there, so whatever appears under either name cannot be trusted.
"""

import base64
import hashlib
import io
import json
import re
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

import tomlkit

import mapkit
from mapkit.core.errors import MapkitError

DISTRIBUTION = "mapkit-games"
_STEM = f"mapkit_games-{mapkit.__version__}"
WHEEL_NAME = f"{_STEM}-py3-none-any.whl"

_PACKAGE = Path(mapkit.__file__).parent
_PUBLIC_URL = re.compile(r"https://(github\.com|gitlab\.com|codeberg\.org)/[\w./-]+", re.ASCII)
_NO_TIME = (1980, 1, 1, 0, 0, 0)  # so that the same code gives the same bytes
_UNIX = 3  # on every system


def public_source() -> str | None:
    """A requirement for pip, if mapkit was installed from a public git host without a password."""
    try:
        origin = json.loads(_installed().read_text("direct_url.json") or "{}")
        url, commit = origin["url"], origin["vcs_info"]["commit_id"]
    except (MapkitError, KeyError, TypeError, ValueError):
        return None
    if _checkout() or not (_PUBLIC_URL.fullmatch(url) and re.fullmatch("[0-9a-f]+", commit)):
        return None
    return f"{DISTRIBUTION} @ git+{url}@{commit}"


def wheel() -> bytes:
    """Pack the running code into a wheel, without the editor and the examples."""
    files = {
        f"mapkit/{inside.as_posix()}": path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"), key=lambda path: path.parts)
        if path.is_file()
        and {"__pycache__", "examples"}.isdisjoint((inside := path.relative_to(_PACKAGE)).parts)
    }
    python, requirements, licence = _metadata()
    fields = [
        f"Name: {DISTRIBUTION}",
        f"Version: {mapkit.__version__}",
        f"Requires-Python: {python}",
    ]
    fields += (f"Requires-Dist: {requirement}" for requirement in requirements)
    info = {
        "METADATA": ["Metadata-Version: 2.1", *fields],
        "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        "entry_points.txt": ["[console_scripts]", "mapkit = mapkit.cli:main"],
        "LICENSE": licence.splitlines(),
    }
    files |= {f"{_STEM}.dist-info/{name}": _joined(lines) for name, lines in info.items()}
    record = f"{_STEM}.dist-info/RECORD"
    rows = [f"{name},sha256={_digest(data)},{len(data)}" for name, data in files.items()]
    files[record] = _joined([*rows, f"{record},,"])
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, _NO_TIME)
            entry.create_system = _UNIX
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _metadata() -> tuple[str, list[str], str]:
    """The Python versions, requirements and licence: from a checkout, else as installed."""
    if project := _checkout():
        licence = (_PACKAGE.parent / "LICENSE").read_text("utf-8")
        return project["requires-python"], project["dependencies"], licence
    installed = _installed()
    requirements = [line for line in installed.requires or () if "extra ==" not in line]
    licence = installed.read_text("licenses/LICENSE") or installed.read_text("LICENSE") or ""
    return installed.metadata["Requires-Python"], requirements, licence


def _checkout() -> dict[str, Any] | None:
    """The `[project]` table, if mapkit runs from its source."""
    path = _PACKAGE.parent / "pyproject.toml"
    project = tomlkit.parse(path.read_bytes()).unwrap().get("project", {}) if path.is_file() else {}
    return project if project.get("name") == DISTRIBUTION else None


def _installed() -> metadata.Distribution:
    try:
        return metadata.distribution(DISTRIBUTION)
    except metadata.PackageNotFoundError:
        raise MapkitError(
            f"{DISTRIBUTION} is not installed, so CI cannot be given a copy"
        ) from None


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def _joined(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
