"""What creek raises on bad input. A message names the place, the cause and the way on."""

from creek.passwords import without_passwords


class CreekError(Exception):
    """Bad input or an impossible request. The command line prints it and exits with 2."""

    def __init__(self, message: str) -> None:
        """A message may quote what the user typed, but never a password."""
        super().__init__(without_passwords(message))


class UnknownNameError(CreekError):
    """A name that nothing here has."""


class LimitError(CreekError):
    """Input past a stated limit."""


class StoreError(CreekError):
    """A knowledge base or a file that cannot be read or written."""


class StaleRevisionError(StoreError):
    """A change made against a revision that is no longer the latest."""
