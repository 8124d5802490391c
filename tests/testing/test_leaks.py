"""`--leaks`: which endings are checked, and whose a leak is."""

import subprocess

import pytest

from mapkit.tester.leaks.blame import (
    Frame,
    blames_program,
    blames_program_for_uninitialised,
    place_in,
    sanitizer_blames_program,
)
from tests.support import need
from tests.testing.support import PROGRAMS, only, results_of_each, without_passes

ENDINGS = {"leaks/valid/control", "leaks/valid/close-button", "leaks/valid/win"}


@pytest.fixture(autouse=True)
def _valgrind():
    need("valgrind")


LEAKING = {
    "CORRECT": set(),
    "LEAKS": {"leaks/arguments/none"},
    "LEAKS_ON_ESCAPE": {"leaks/valid/control"},
    "LEAKS_ON_CLOSE": {"leaks/valid/close-button"},
    "LEAKS_ON_WIN": {"leaks/valid/win"},
    "LOSES_AN_IMAGE": ENDINGS,
}


def test_each_way_to_end_is_checked(build_each):
    cases = only("leaks/valid", "leaks/arguments/none")
    found = without_passes(results_of_each(build_each(LEAKING), "--leaks", *cases, at_once=3))
    assert found == {quirk: {"leak": cases} if cases else {} for quirk, cases in LEAKING.items()}


def test_a_group_runs_under_valgrind_whatever_valgrind_is_told(build, others, write, monkeypatch):
    program = build("LEAKS")
    hide_all = write("all.supp", "{/all/Memcheck:Leak/.../}/").resolve()
    monkeypatch.setenv("VALGRIND_OPTS", f"--suppressions={hide_all}")
    write("game/.valgrindrc", b"--no-such-flag\n")
    found = others(program, "--leaks", "--only", "arguments/two")
    assert found == {"leak": {"leaks/arguments/two"}}


@pytest.mark.parametrize(
    ("library", "expected"), [("glfw", {}), ("ft", {"leak": {"leaks/valid/control"}})]
)
def test_only_a_graphics_library_may_leak(build, others, tmp_path, library, expected):
    path = tmp_path / f"lib{library}.so"
    subprocess.run(["cc", "-shared", "-fPIC", PROGRAMS / "leaky_library.c", "-o", path], check=True)
    program = build("USES_A_LEAKY_LIBRARY", "-Wl,--no-as-needed", path)
    assert others(program, "--leaks", "--only", "leaks/valid/control") == expected


@pytest.mark.parametrize(
    ("calls", "is_leak", "blamed"),
    [
        ("libc:strdup game:read_map game:main", True, True),
        ("swrast_dri:? game:mlx_flush_batch game:main", True, False),
        (":? game:mlx_loop game:main", True, False),
        ("ld-linux:strncmp libc:dlopen libGLX_mesa:? game:mlx_init", False, False),
        ("libX11:XOpenDisplay libglfw:? game:mlx_init", True, False),
        ("libX11:XOpenDisplay game:mlx_init game:main", True, True),
        ("libX11:_XlcCreateLC libX11:XkbKeycodeToKeysym game:mlx_loop", True, False),
        ("libX11:XFreePixmap game:mlx_destroy_image", False, True),
        ("game:on_key libglfw:glfwPollEvents game:mlx_loop", True, True),
        ("game:on_key game:_glfwPollEventsX11 game:mlx_loop", True, True),
        ("game:initExtensions game:_glfwInitX11 game:mlx_init", True, False),
    ],
)
def test_whose_fault_a_stack_is(calls, is_leak, blamed):
    assert blames_program(stack_of(f"vgpreload:malloc {calls}"), is_leak) == blamed


def stack_of(calls):
    pairs = (call.split(":") for call in calls.split())
    return [Frame(function, binary and f"/opt/{binary}.so") for binary, function in pairs]


@pytest.mark.parametrize(
    ("calls", "blamed"),
    [
        ("libc:writev libxcb:? libX11:XFlush game:mlx_new_window game:main", False),
        ("libc:writev libxcb:? libX11:XPutImage game:draw", False),
        ("game:mlx_int_str_str game:mlx_xpm_file_to_image game:main", False),
        ("game:mlx_destroy_image game:clean_up", True),
        ("libc:write game:ft_putstr game:main", True),
        ("game:on_key game:mlx_loop game:main", True),
    ],
)
def test_whose_uninitialised_value_it_is(calls, blamed):
    assert blames_program_for_uninitialised(stack_of(calls)) == blamed


def test_a_fault_in_a_library_is_placed_at_its_caller():
    calls = "libc:write game:ft_strlen game:ft_putstr_fd game:ft_parse game:main"
    assert place_in(stack_of(calls)) == "in ft_parse"


@pytest.mark.parametrize(
    ("caller", "blamed"),
    [
        (" (<unknown module>)", False),
        (" (/lib/x86_64-linux-gnu/libGLX_mesa.so.0+0x1f2)", False),
        ("in ft_strdup libft/ft_strdup.c:20", True),
    ],
)
def test_whose_leak_a_sanitizer_found(caller, blamed):
    report = (
        "Direct leak of 8 byte(s) in 1 object(s) allocated from:\n"
        "    #0 0x7f01 in malloc ../asan_malloc_linux.cpp:69\n"
        f"    #1 0x7f02 {caller}\n"
    )
    assert sanitizer_blames_program(report) == blamed


@pytest.mark.parametrize(
    ("quirk", "result"), [("CORRECT", "pass"), ("LEAKS", "leak"), ("OVERFLOWS", "crash")]
)
def test_a_sanitizer_is_heard_and_valgrind_gives_it_no_pass(build, results, quirk, result):
    program = build(quirk, "-fsanitize=address", "-no-pie")
    flags = "--leaks", "--only=leaks/arguments/none", "--timeout=30"  # a report is slow to write
    _, found = results(program, *flags, by=str)
    assert "arguments/none" in found.get(result, ()), found
    assert found["not-checked"] == {"leaks/arguments/none"}
