import pandas as pd
import pytest

from tests.data import shared


@pytest.fixture(scope="session")
def trains():
    return {n: pd.read_csv(shared(f"michalski-trains/{n}.csv")) for n in ("trains", "cars")}


@pytest.fixture
def family():
    return {
        "parent": [("ann", "mary"), ("ann", "tom"), ("tom", "eve"), ("tom", "ian")],
        "female": ["ann", "mary", "eve"],
        "daughter": [("mary", "ann"), ("eve", "tom")],
    }
