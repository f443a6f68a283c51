import pytest

from creek.warehouse.sources.simulated import simulate_oreda
from tests.databases import empty


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    with empty(request.param, tmp_path) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"], scope="module")
def oreda(request, tmp_path_factory):
    """The simulated database. Tests must not change it."""
    with empty(request.param, tmp_path_factory.mktemp("oreda")) as url:
        simulate_oreda(url, failures=120)
        yield url


@pytest.fixture
def mapping(tmp_path):
    def mapping(source, text):
        (tmp_path / "mapping.yaml").write_text(f"source: {source}\n{text}")
        return tmp_path / "mapping.yaml"

    return mapping
