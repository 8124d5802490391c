"""`mapkit lsp`: from a change to its findings, typing in a huge map, and other commands' start."""

import json
import subprocess
import sys
import time
from statistics import median

import mapkit
from benchmarks.maps import make_map
from benchmarks.measure import MAPKIT, ROOT, Row, at_most, seconds_of, shown

ROUNDS = 200
KEYS, KEY_SECONDS = 40, 0.03

# The server, which also writes a letter for each change that arrives and each check that starts.
_TRACED = """
import os
from mapkit.lsp import checking, session
def traced(owner, name, letter):
    real = getattr(owner, name)
    def wrapper(*arguments, **keywords):
        os.write(2, letter)
        return real(*arguments, **keywords)
    setattr(owner, name, wrapper)
traced(session.Session, "take_text", b"t")
traced(checking, "validate_file", b"c")
from mapkit.cli import main
main()
"""


class Client:
    """The least of a client, so that the time measured is the server's."""

    def __init__(self, command, path):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([*command, "lsp"], cwd=ROOT, **pipes)
        self.uri, self.version = path.as_uri(), 0
        self.write(framed("initialize", {"capabilities": {}}, id=1))
        self.read()
        item = {"uri": self.uri, "languageId": "", "version": 0, "text": path.read_text()}
        self.write(framed("textDocument/didOpen", {"textDocument": item}))
        self.findings()

    def write(self, message):
        self.process.stdin.write(message)
        self.process.stdin.flush()

    def read(self):
        length = int(self.process.stdout.readline().split()[1])
        while self.process.stdout.readline().strip():
            pass
        return json.loads(self.process.stdout.read(length))

    def change(self, text):
        """The message that changes the document."""
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        params = {"textDocument": document, "contentChanges": [{"text": text}]}
        return framed("textDocument/didChange", params)

    def findings(self):
        while (params := self.read()["params"])["version"] != self.version:
            pass
        return [each["code"] for each in params["diagnostics"]]

    def close(self):
        return self.process.communicate()[1].decode()


def framed(method, params, **keys):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **keys}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def variants(text, count):
    """Texts that each have one more collectible, as if it had just been typed."""
    at = 0
    for _ in range(count):
        at = text.index("0", at + 1)
        text = f"{text[:at]}C{text[at + 1 :]}"
        yield text


def latency(path, what, text):
    path.write_text(text)
    client, ours, library = Client(MAPKIT, path), [], []
    other = path.with_name("library.ber")
    for typed in variants(text, ROUNDS):
        other.write_text(typed)
        message, started = client.change(typed), time.perf_counter()
        client.write(message)
        found = client.findings()
        ours.append(time.perf_counter() - started)
        started = time.perf_counter()
        report = mapkit.validate(other)
        library.append(time.perf_counter() - started)
        assert found == [finding.rule for finding in report.findings]
    client.close()
    what = f"A change to its findings, 200×200 {what}, against the library's `validate`"
    return at_most(what, median(ours), median(library), 2)


def typing(path):
    text = make_map("maze", 2000, 2000, 10).decode()
    path.write_text(text)
    client = Client([sys.executable, "-c", _TRACED], path)
    for typed in variants(text, KEYS):
        client.write(client.change(typed))
        time.sleep(KEY_SECONDS)
    wait = KEY_SECONDS + seconds_of(client.findings)
    trace = client.close().removeprefix("tc")
    assert trace.count("t") == KEYS
    queued = max(map(len, trace.split("t")))
    what = f"{KEYS} keys in a 2000×2000 maze: most checks started with no new key between them"
    measured = f"{queued} ({trace.count('c')} checks in all; findings {shown(wait)} after the last)"
    return Row(what, measured, "≤ 1", queued <= 1)


def start_up():
    """`--help` builds every command, so it loads whatever any other command could."""
    command = [sys.executable, "-X", "importtime", "-m", "mapkit", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True).stderr
    loaded = sum(log.count(f" {name}") for name in ("pygls", "lsprotocol", "mapkit.lsp"))
    return Row("Modules of the server that other commands load", str(loaded), "0", not loaded)


def run(scratch):
    path = scratch / "typed.ber"
    for kind in ("open", "random walls", "maze"):
        yield latency(path, kind, make_map(kind, 200, 200, 10).decode())
    broken = make_map("random walls", 200, 200, 10).decode().replace("E", "0")
    yield latency(path, "random walls with no exit", broken)
    yield typing(path)
    yield start_up()
