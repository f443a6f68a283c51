"""The tick box by which a user says that a diagnosis is new, and no typing error."""

from collections.abc import Iterable

from nicegui import ui

from creek.cases.retain.spelling import MisspeltDiagnosisError
from creek.core import names
from creek.core.errors import CreekError


class NewDiagnosisBox(ui.checkbox):
    """It is hidden until a diagnosis has been refused, and vouches for that spelling alone."""

    def __init__(self) -> None:
        super().__init__("New diagnosis")
        self.props("dense")
        self.follow(None)

    def follow(self, error: CreekError | None) -> None:
        """Appear, unticked, if this is the refusal of a diagnosis. Otherwise go."""
        self._refused = ""
        if isinstance(error, MisspeltDiagnosisError):
            self._refused = error.misspelling.written
        self.value, self.visible = False, bool(self._refused)

    def vouches_for(self, typed: Iterable[str]) -> bool:
        """Return whether it is ticked, and the refused diagnosis is still among what is typed."""
        return bool(self.value) and names.fold(self._refused) in map(names.fold, typed)
