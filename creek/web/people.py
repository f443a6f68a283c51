"""Who may do what."""

from dataclasses import dataclass
from typing import Literal, get_args

from creek.core.errors import CreekError
from creek.core.results import Result

Right = Literal["ask", "retain", "edit"]
"""What a token allows. Each right includes those before it."""

RIGHTS: tuple[Right, ...] = get_args(Right)


class ForbiddenError(CreekError):
    """Something that this person's token does not allow."""


@dataclass(frozen=True)
class Person(Result):
    """The holder of a token.

    >>> Person("Kari", "retain").may("ask"), Person("Kari", "retain").may("edit")
    (True, False)
    """

    name: str
    right: Right

    def may(self, right: Right) -> bool:
        """Return whether this person's right includes `right`."""
        return RIGHTS.index(self.right) >= RIGHTS.index(right)

    def require(self, right: Right) -> None:
        """Refuse to go on without this right."""
        if not self.may(right):
            raise ForbiddenError(
                f"{self.name}'s token may {self.right}, but not {right}. "
                "Whoever runs the server can give you one that may."
            )
