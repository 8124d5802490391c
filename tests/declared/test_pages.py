"""The newcomer's page works as it is written, and the reference leaves nothing out."""

import re
import shlex
from pathlib import Path

from mapkit.core.tiles import ROLE_MEANINGS
from mapkit.formats.toml import parse_toml
from mapkit.games.declared.values import SETTINGS
from tests.support import EXAMPLES, ROOT

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/own-game.md").read_text(), re.DOTALL)


def test_from_a_level_file_to_a_played_level(cli):
    ran = []
    for language, text in BLOCKS[:-1]:
        if language in ("toml", "text"):
            Path("mapkit.toml" if language == "toml" else "cellar.dun").write_text(text)
        elif language == "console":
            command, _, output = text.partition("\n")
            ran.append(cli(*command.split()[2:]))
            assert ran[-1].out == output
        else:
            for words in (shlex.split(line, comments=True) for line in text.splitlines()):
                if words[1] not in ("play", "edit"):  # those need a screen
                    assert cli(*words[1:]).status == 0
    assert [result.status for result in ran] == [1, 0, 0]
    assert "Outcome: won" in ran[-1].out
    assert cli("validate", ".", "--strict").out.startswith("2 maps: 2 valid")


def test_the_recipe_for_moving_enemies_is_the_example():
    example = parse_toml((EXAMPLES / "patrols/mapkit.toml").read_text())
    assert parse_toml(BLOCKS[-1][1])["games"] == example["games"]


def test_the_reference_has_every_key_and_role():
    text = (ROOT / "docs/declared.md").read_text()
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", text, re.MULTILINE))
    assert [word for word in (*SETTINGS, *ROLE_MEANINGS) if f"`{word}`" not in first_cells] == []
