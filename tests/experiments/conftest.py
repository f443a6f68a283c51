import pytest

from creek.experiments import evaluate
from tests.experiments import simulated


@pytest.fixture(scope="session")
def kb():
    return simulated.build()


@pytest.fixture(scope="session")
def evaluation(kb):
    return evaluate(kb, methods=["matching", "creek"], findings=2, repeats=2)
