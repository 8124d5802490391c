"""The manual's examples and links are true."""

import re
from pathlib import Path

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_flags_exist(cli, page):
    text = page.read_text("utf-8")
    for target in re.findall(r'(?:\]\(|src=")([^)"#]+)', text):
        assert target.startswith("https:") or (page.parent / target).exists(), target
    for target, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)\)", text):
        headings = re.findall(
            r"^#+ (.*)", (page.parent / (target or page.name)).read_text("utf-8"), re.MULTILINE
        )
        assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    for command, arguments in re.findall(
        r"^mapkit (\w+)([^#\n]*)", "".join(blocks(page, "sh")), re.MULTILINE
    ):
        usage = cli(command, "--help").out
        assert all(flag in usage for flag in re.findall(r" (--?[a-z-]+)", arguments))


def test_the_readme_shows_real_output(cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, output = blocks("README.md", "console")[0].partition("\n")
    assert cli(*command.split()[2:]).out == output


def test_the_api_example_runs(capsys):
    exec(blocks("docs/api.md", "python")[0], {})
    assert capsys.readouterr().out == "2 5 unreachable open the wall at 2:4\nddaaa\n"
    assert Path("cave.png").exists()


def test_the_settings_example_is_accepted(cli, write):
    write("mapkit.toml", blocks("docs/projects.md", "toml")[0].encode())
    assert cli("validate", write("a_bonus.ber", "111111/1PCEX1/111111")).status == 0
