"""What one server holds."""

from dataclasses import dataclass
from pathlib import Path

from starlette.requests import HTTPConnection

from creek.knowledge_base import KnowledgeBase
from creek.web.people import Person


@dataclass
class Workbench:
    """The knowledge base that is served, if one is open yet, and where new ones are saved."""

    kb: KnowledgeBase | None
    folder: Path


def workbench_of(connection: HTTPConnection) -> Workbench:
    """The workbench that a request has reached."""
    return connection.scope["workbench"]


def person_of(connection: HTTPConnection) -> Person:
    """Whom the guard let in."""
    return connection.scope["user"]
