"""How a page says that something was done, or why it was not."""

from nicegui import ui

from creek.errors import CreekError


class Problem(ui.label):
    """A place beside a control for the library's refusal. It is hidden while there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.classes("problem").props("role=alert")
        self.show(None)

    def show(self, error: CreekError | None) -> None:
        """Say this, or nothing."""
        self.error = error
        self.text = "" if error is None else str(error)
        self.visible = error is not None


def toast(message: str | CreekError) -> None:
    """A passing word at the foot of the page. A refusal stays until it is closed."""
    if isinstance(message, CreekError):
        ui.notify(str(message), close_button="Close", timeout=0, classes="toast refusal")
    else:
        ui.notify(message, classes="toast")
