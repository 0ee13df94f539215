import pytest


@pytest.fixture(autouse=True)
def _in_this_process(no_child):
    pass
