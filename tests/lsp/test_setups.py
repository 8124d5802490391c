"""`mapkit lsp --config`, and what starting the command costs the others."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mapkit.formats.toml import parse_toml
from mapkit.games import BUILT_IN
from tests.support import MAPKIT, text_of

IN_NEOVIM = """
local seen = {}
local function wait_for(rules)
  local function shown()
    local codes = vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(0))
    table.sort(codes)
    return table.concat(codes, " ")
  end
  assert(vim.wait(60000, function() return shown() == rules end, 20), shown())
end
vim.cmd.edit("a.ber")
wait_for("encoding line-endings unknown-tile")
for _, each in ipairs(vim.diagnostic.get(0)) do
  seen[each.code] = { each.lnum, each.col, each.end_col }
end
vim.api.nvim_win_set_cursor(0, { 2, 0 })
vim.lsp.buf.code_action({ apply = true, filter = function(a) return a.title:find("^Repair") end })
wait_for("encoding line-endings")
vim.cmd("set nobomb fileformat=unix")
vim.cmd.write()
wait_for("")
io.write(vim.json.encode(seen))
"""


@pytest.mark.parametrize("editor", ["nvim", "vim", "helix", "emacs"])
def test_each_setup_names_every_games_files(cli, editor):
    printed = cli("lsp", "--config", editor)
    assert printed.status == 0
    assert all(ending[1:] in printed.out for game in BUILT_IN for ending in game.extensions)


def test_helixs_setup_is_toml(cli):
    settings = parse_toml(cli("lsp", "--config", "helix").out)
    assert settings["language-server"]["mapkit"] == {"command": "mapkit", "args": ["lsp"]}


def test_at_a_terminal_the_command_says_what_it_is_for(cli, monkeypatch):
    monkeypatch.setattr("mapkit.cli.lsp._is_at_terminal", lambda: True)
    result = cli("lsp")
    assert (result.status, "--config" in result.err) == (2, True)


@pytest.mark.parametrize("arguments", [["--help"], ["lsp", "--config", "vim"]])
def test_only_serving_loads_the_protocols_libraries(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "mapkit", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "mapkit.cli.app" in imports
    assert "pygls" not in imports
    assert "lsprotocol" not in imports


def test_the_server_outlives_a_garbled_message_and_ends_with_its_input():
    initialize = {"jsonrpc": "2.0", "id": 7, "method": "initialize", "params": {"capabilities": {}}}
    bodies = [b"{\xff", json.dumps(initialize).encode()]
    stream = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    done = subprocess.run([*MAPKIT, "lsp"], input=stream, capture_output=True, timeout=120)
    assert (done.returncode, b'"hoverProvider"' in done.stdout) == (0, True)


def has_recent_neovim():
    ask = ["nvim", "--clean", "--headless", "+if has('nvim-0.11') | quit | else | cquit | endif"]
    return shutil.which("nvim") and subprocess.run(ask, capture_output=True).returncode == 0


def test_neovim_shows_and_fixes_findings_with_the_printed_setup(cli, write, tmp_path):
    if not has_recent_neovim():
        pytest.skip("Neovim 0.11 or later is missing")
    write("init.lua", cli("lsp", "--config", "nvim").out.encode())
    write("test.lua", IN_NEOVIM.encode())
    write("a.ber", "\ufeff111111\r\n1P😀CE1\r\n111111\r\n".encode())
    environment = os.environ | {
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]),
        "XDG_STATE_HOME": str(tmp_path),
    }
    command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l", "test.lua"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=200)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["unknown-tile"] == [1, 2, 6]
    assert Path("a.ber").read_bytes() == text_of("111111/1P0CE1/111111/").encode()
