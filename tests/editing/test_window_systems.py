"""What differs between versions of Tk and between systems, simulated on the Tk at hand."""

import ast
import ntpath
import string
from tkinter import filedialog, font, ttk
from types import SimpleNamespace

import pytest

from mapkit_editor.ui import compat
from mapkit_editor.ui.commands.command import WindowCommand, key_label
from mapkit_editor.ui.dialogs import file_chooser
from mapkit_editor.ui.theme import Theme
from tests.support import ROOT

ROOM = "111111/1P0CE1/111111"
MODIFIERS = {"Shift": 0x1, "Ctrl": 0x4}


def key_event(keysym, *modifiers):
    state = sum(MODIFIERS[modifier] for modifier in modifiers)
    return SimpleNamespace(keysym=keysym, state=state, widget=None)


def drawn_files():
    """The source whose strings end up in Tk's widgets."""
    paths = [*(ROOT / "editor").rglob("*.py"), *(ROOT / "mapkit/play").glob("*.py")]
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def test_every_sign_has_the_name_that_x11_gives_it():
    keysyms = pytest.importorskip("Xlib.XK")
    assert {name: chr(keysyms.string_to_keysym(name)) for name in compat.SIGNS} == compat.SIGNS
    assert set(compat.SIGNS.values()) == set(string.punctuation)


def test_both_spellings_of_every_key_find_its_command(editor):
    commands = editor(ROOM).window.commands
    signs = set()
    for command in (c for groups in commands.menus.values() for group in groups for c in group):
        for keys in command.keys.split():
            *modifiers, name = keys.split("+")
            assert name not in string.punctuation, f"{keys} must use the key's name"
            tk9_name = compat.SIGNS.get(name, name)
            signs.add(tk9_name)
            for keysym in (name, tk9_name):
                found = commands.for_key(compat.chord(key_event(keysym, *modifiers)))
                assert found.name == command.name
    assert signs >= set("+-=./")


@pytest.mark.parametrize(
    ("event", "chord"),
    [
        (key_event("+", "Shift"), "plus"),
        (key_event("plus", "Shift"), "plus"),
        (key_event(".", "Ctrl", "Shift"), "Ctrl+period"),
        (key_event("Z", "Ctrl"), "Ctrl+z"),
        (key_event("Z", "Ctrl", "Shift"), "Ctrl+Shift+z"),
        (key_event("ISO_Left_Tab", "Ctrl", "Shift"), "Ctrl+Shift+Tab"),
    ],
)
def test_shift_counts_except_where_it_types_a_sign(event, chord):
    assert compat.chord(event) == chord


def test_menus_show_a_sign_and_not_its_name():
    command = WindowCommand("a", "A", "Ctrl+bracketleft", print)
    assert (key_label(command, mac=False), key_label(command, mac=True)) == ("Ctrl+[", "Command+[")


def test_the_toolbar_is_as_wide_with_the_focus_rings_of_tk_9(editor):
    user = editor(ROOM)
    button, style = user.window.toolbar.buttons["brush"], ttk.Style(user.root)
    widths = []
    for parts in (["border", "padding", "label"], ["border", "focus", "padding", "label"]):
        layout = []
        for part in reversed(parts):
            layout = [(f"Toolbutton.{part}", {"children": layout} if layout else {})]
        style.layout("Toolbutton", layout)
        user.root.update()
        widths.append(button.winfo_reqwidth())
    assert widths[0] == widths[1]


def test_only_compat_reads_a_keysym():
    readers = {
        name
        for name, tree in drawn_files().items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr == "keysym"
    }
    assert readers == {"editor/mapkit_editor/ui/compat.py"}


def test_windows_use_only_signs_that_tk_can_draw_without_xft():
    beyond_latin_1 = [
        (name, node.value)
        for name, tree in drawn_files().items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if any(ord(character) > 0xFF for character in node.value)
    ]
    assert beyond_latin_1 == []


@pytest.mark.parametrize(
    ("installed", "x11", "family"),
    [
        (["nimbus sans l", "fixed", "helvetica"], True, "fixed"),
        (["DejaVu Sans", "Noto Sans", "fixed"], True, "Noto Sans"),
        (["Arial", "Segoe UI"], False, "Segoe UI"),
    ],
)
def test_the_font_is_a_bitmap_only_without_xft(root, monkeypatch, installed, x11, family):
    monkeypatch.setattr(font, "families", lambda root: installed)
    monkeypatch.setattr(compat, "is_x11", lambda root: x11)
    assert Theme(root, dark=False).body[0] == family


def test_bold_bitmap_text_takes_a_size_that_exists():
    assert compat.bold_font("fixed", 11) == ("fixed", -13, "bold")
    assert compat.bold_font("Inter", 11) == ("Inter", -11, "bold")


@pytest.mark.parametrize(("answer", "path"), [("C:/maps/a", r"C:\maps\a"), ("", None)])
def test_the_dialogs_of_windows_give_paths_with_backslashes(monkeypatch, answer, path):
    monkeypatch.setattr(compat, "os", SimpleNamespace(path=ntpath))
    monkeypatch.setattr(file_chooser, "is_x11", lambda root: False)
    for dialog in ("askopenfilename", "asksaveasfilename", "askdirectory"):
        monkeypatch.setattr(filedialog, dialog, lambda **options: answer)
    theme = SimpleNamespace(root=None)
    assert file_chooser.ask_to_open(theme, ".") == path
    assert file_chooser.ask_to_save(theme, ".", "a") == path
    assert file_chooser.ask_for_folder(theme, ".") == path
