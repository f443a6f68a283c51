import pytest

from tests.editing.pumps import saved


@pytest.fixture
def pumps(tmp_path):
    """The path of a small knowledge base that a test may change."""
    return saved(tmp_path)
