"""What one server holds."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from starlette.requests import HTTPConnection

from creek.core.errors import StoreError
from creek.interchange.locate import SUFFIX
from creek.knowledge_base import KnowledgeBase
from creek.semnet.net import numbered
from creek.web.jobs import Jobs
from creek.web.people import Person

_LONGEST_FILE_NAME = 50
"""At four bytes a character, this still fits the 255 bytes that file systems allow."""


@dataclass
class Workbench:
    """The knowledge base that is served, if one is open yet, and where new ones are saved."""

    kb: KnowledgeBase | None
    folder: Path
    named: bool = False
    """Whether the command named the knowledge base. Then no page puts another in its place."""

    _jobs: dict[KnowledgeBase | None, Jobs] = field(default_factory=lambda: defaultdict(Jobs))

    @property
    def jobs(self) -> Jobs:
        """The long work on this knowledge base."""
        return self._jobs[self.kb]

    def saved(self) -> list[Path]:
        """Return the knowledge bases that the start page has made."""
        return sorted(self.folder.glob(f"[!.]*{SUFFIX}"))

    def free_path(self, name: str) -> Path:
        """Return an unused path for a new knowledge base, named after `name`."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"cannot make the folder {self.folder}: {error.strerror}.") from error
        paths = (self.folder / f"{each}{SUFFIX}" for each in numbered(plain_name(name)))
        return next(path for path in paths if not path.exists())

    def close(self) -> None:
        """End all long work."""
        for jobs in self._jobs.values():
            jobs.close()


def plain_name(name: str) -> str:
    """Return an uploaded file's name, with nothing in it that could lead to another folder.

    >>> plain_name("../My pumps (2024)"), plain_name("..")
    ('My-pumps-2024', 'cases')
    """
    return "-".join(re.findall(r"\w+", name[:_LONGEST_FILE_NAME])) or "cases"


def workbench_of(connection: HTTPConnection) -> Workbench:
    """Return the workbench that a request has reached."""
    return connection.scope["workbench"]


def person_of(connection: HTTPConnection) -> Person:
    """Return the person whom the guard let in."""
    return connection.scope["user"]
