import pytest


@pytest.fixture
def editor(root, write):
    from tests.editing.driver import Driver  # it needs Tk, and the model's tests do not

    drivers = []

    def start(content=None, name="a.ber"):
        drivers.append(Driver(root, None if content is None else write(name, content)))
        return drivers[0]

    yield start
    drivers[0].window.recovery.release()
    assert drivers.pop().errors == []
