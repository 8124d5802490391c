import shutil

from tests.support import EXAMPLES, need, readme_commands
from tests.testing.support import PROGRAMS, only

MAKEFILE = f"NAME = so_long\n$(NAME):\n\tcc -DQUIRK=CORRECT {PROGRAMS}/so_long.c -o $@ -lX11 -lm\n"


def test_the_readmes_commands_for_a_project_run(cli, write):
    need("make", "cc", "Xvfb")
    write("Makefile", MAKEFILE.encode())
    for sprite in ("wall", "player"):
        write(f"sprites/{sprite}.xpm", b"/* XPM */")
    shutil.copytree(EXAMPLES / "so_long", "maps")
    init, validate, test = (words[1:] for words in readme_commands()["In your project"])
    assert [cli(*init).status, cli(*validate).status] == [0, 0]
    # The tests' program is not written to the Norm, and the other cases have their own tests.
    result = cli(*test, *only("project/build", "valid/control"))
    assert (result.status, "project  1 pass" in result.out) == (0, True), result
