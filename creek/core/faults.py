"""A fault in a net or in a file, with its place. A check lists them all at once."""

from dataclasses import dataclass, field
from typing import Literal

from creek.core.results import Result

FaultKind = Literal[
    "file",
    "syntax",
    "form",
    "unknown-field",
    "repeated-name",
    "dangling-name",
    "cycle",
    "interval",
    "unknown-value",
    "conflict",
    "near-duplicate",
]
Subject = tuple[str, ...]
"""What a fault is about: a word such as "concept" or "relation", and then its key."""


@dataclass(frozen=True)
class Fault(Result):
    """One thing that is wrong. In a text folder it has a file, and a line if there is one."""

    kind: FaultKind
    message: str
    severity: Literal["error", "warning"] = "error"
    """An error makes a text folder unusable; a warning does not."""
    file: str | None = None
    line: int | None = None
    _about: Subject = field(default=(), repr=False, compare=False)

    @property
    def place(self) -> str:
        """The file and the line of the fault, as far as they are known."""
        return f"{self.file}, line {self.line}" if self.line else self.file or ""

    @property
    def concept(self) -> str | None:
        """The id of the concept to look at, if the fault lies with one."""
        return self._about[1] if self._about[:1] == ("concept",) else None

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message
