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
        """The knowledge bases that the start page has made."""
        return sorted(self.folder.glob(f"[!.]*{SUFFIX}"))

    def free_path(self, name: str) -> Path:
        """Where to save a new knowledge base that is called something like `name`."""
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
    """What a browser calls a file, with nothing in it that could lead to another place.

    >>> plain_name("../My pumps (2024)"), plain_name("..")
    ('My-pumps-2024', 'cases')
    """
    return "-".join(re.findall(r"\w+", name[:50])) or "cases"


def workbench_of(connection: HTTPConnection) -> Workbench:
    """The workbench that a request has reached."""
    return connection.scope["workbench"]


def person_of(connection: HTTPConnection) -> Person:
    """Whom the guard let in."""
    return connection.scope["user"]
