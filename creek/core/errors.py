"""What creek raises on bad input. An error names the place, the cause and the way on."""

from __future__ import annotations

from typing import Self

from creek.core.messages import Dialect, Note, Phrase, worded
from creek.core.passwords import without_passwords


class CreekError(Exception):
    """Bad input or an impossible request. The command line prints it and exits with 2.

    Its `note` holds the cause and the remedies. They may quote what the user typed, but no
    wording of them shows a password.
    """

    def __init__(self, cause: str | Phrase, *remedies: str | Phrase) -> None:
        self.note = Note(cause, *remedies)
        super().__init__(without_passwords(str(self.note)))

    def worded(self, dialect: Dialect) -> str:
        """Return the message in an interface's own terms."""
        return without_passwords(worded(self.note, dialect))

    def at(self, place: str) -> Self:
        """Put a place, such as a file and a row, before the cause, and return this error."""
        self.note = Note(Phrase("{}: {}", place, self.note.cause), *self.note.remedies)
        self.args = (without_passwords(str(self.note)),)
        return self


class UnknownNameError(CreekError):
    """A name that nothing here has."""


class LimitError(CreekError):
    """Input past a stated limit."""


class StoreError(CreekError):
    """A knowledge base or a file that cannot be read or written."""


class StaleRevisionError(StoreError):
    """A change that conflicts with a revision that its maker had not seen."""
