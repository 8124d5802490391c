import shutil

from tests.support import EXAMPLES, readme_commands


def test_the_readmes_commands_for_a_project_run_as_typed(cli, build):
    build("CORRECT", folder=".")
    shutil.copytree(EXAMPLES / "so_long", "maps")
    commands = readme_commands()["In your project"]
    assert [words[1] for words in commands] == ["init", "validate", "test"]
    for words in commands:
        result = cli(*words[1:])
        assert result.status == 0, result
