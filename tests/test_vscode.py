"""The VS Code extension's manifest agrees with the Python side. `make vscode` tests its code."""

import json
from pathlib import Path

from hatchling.builders.sdist import SdistBuilder

import mapkit
from mapkit.games import BUILT_IN
from mapkit.lsp.tiles import TOKEN_TYPES
from tests.support import ROOT

MANIFEST = json.loads((ROOT / "editor/vscode/package.json").read_text("utf-8"))
CONTRIBUTES = MANIFEST["contributes"]
DEFAULTS = CONTRIBUTES["configurationDefaults"]


def test_the_version_is_mapkits():
    assert MANIFEST["version"] == mapkit.__version__


def test_the_language_claims_the_built_in_games_extensions_and_no_other_file():
    (language,) = CONTRIBUTES["languages"]
    assert sorted(language["extensions"]) == sorted(e for game in BUILT_IN for e in game.extensions)
    assert language.keys() == {"id", "aliases", "extensions"}


def test_a_workspace_can_change_no_setting():
    settings = CONTRIBUTES["configuration"]["properties"]
    assert {name: value["scope"] for name, value in settings.items()} == {"mapkit.path": "machine"}


def test_editor_defaults_change_only_for_maps():
    assert list(DEFAULTS) == ["editor.semanticTokenColorCustomizations", "[mapkit]"]


def test_the_styles_are_for_the_servers_token_types_in_maps():
    rules = DEFAULTS["editor.semanticTokenColorCustomizations"]["rules"]
    assert set() < set(rules) <= {f"{name}:mapkit" for name in TOKEN_TYPES}


def test_the_source_archive_leaves_out_what_npm_builds():
    builder = SdistBuilder(str(ROOT))
    included = {
        name: builder.config.include_path(str(Path("editor/vscode", name)))
        for name in ["src/extension.js", "dist/extension.js", "node_modules/a/index.js"]
    }
    assert [name for name in included if included[name]] == ["src/extension.js"]
