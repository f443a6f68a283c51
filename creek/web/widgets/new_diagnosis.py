"""The tick box by which a user says that a diagnosis is new, and no typing error."""

from collections.abc import Iterable

from nicegui import ui

from creek.cases.retain.spelling import Misspelling, MisspeltDiagnosisError
from creek.core import names
from creek.core.errors import CreekError
from creek.web.widgets.combo import CellField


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


def refuse_unfinished(fields: Iterable[CellField]) -> None:
    """Refuse a typed diagnosis that only begins a known one, unless it was chosen as new."""
    for field in fields:
        is_typed = field.attribute.role == "diagnosis" and field.is_changed and not field.is_chosen
        if is_typed and (meant := field.completions(field.value)):
            raise MisspeltDiagnosisError(Misspelling(field.value, meant[0], ()))
