import tempfile
from pathlib import Path

import pytest

import creek
from tests.editing import pumps


@pytest.fixture(scope="session")
def pumps_file(tmp_path_factory):
    return pumps.saved(tmp_path_factory.mktemp("pumps"))


@pytest.fixture
def kb(pumps_file):
    """A copy of the pumps in memory, at revision 0."""
    return creek.init(source=pumps_file)


@pytest.fixture
def exported(tmp_path):
    """The bytes of each file in a knowledge base's text form."""

    def exported(knowledge_base):
        with tempfile.TemporaryDirectory(dir=tmp_path) as parent:
            knowledge_base.export(folder := Path(parent) / "text")
            return {file.name: file.read_bytes() for file in folder.iterdir()}

    return exported
