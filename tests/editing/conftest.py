import pytest


@pytest.fixture
def editor(root, write):
    """Starts the editor on one map's content, or with `paths` on what is there already."""
    from tests.editing.driver import Driver  # it needs Tk, and the model's tests do not

    drivers = []

    def start(content=None, name="a.ber", paths=()):
        drivers.append(Driver(root, paths if content is None else [write(name, content)]))
        return drivers[0]

    yield start
    drivers[0].session.shut(keep_work=True)
    assert drivers.pop().errors == []
