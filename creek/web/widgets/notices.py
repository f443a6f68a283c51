"""How a page says that something is under way, was done, or why it was not."""

from nicegui import Client, ui

from creek.core.errors import CreekError
from creek.web.dialect import in_page_words
from creek.web.widgets.basics import box, text


class ErrorLine(ui.label):
    """A place beside a control for the library's refusal. It is hidden while there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.classes("problem").props("role=alert")
        self.show(None)

    def show(self, error: CreekError | None) -> None:
        """Show an error, or hide the line if there is none."""
        self.error = error
        self.text = "" if error is None else in_page_words(error, control_labels(self.client))
        self.visible = error is not None


def control_labels(page: Client) -> set[str]:
    """Return the labels of a page's fields, buttons and tick boxes, which a remedy may name."""
    elements = [*page.elements.values()]
    boxes = {element.text for element in elements if isinstance(element, ui.checkbox)}
    return boxes | {str(element.props.get("label", "")) for element in elements}


def note(message: str, classes: str = "muted small") -> None:
    """Show a note from the library, worded for the page."""
    text("p", in_page_words(message, control_labels(ui.context.client)), classes)


def waiting(doing: str) -> None:
    """Show a spinner in place of a result that is on its way."""
    with box("cluster muted"):
        ui.spinner()
        text("span", f"{doing}…")


def toast(message: str | CreekError) -> None:
    """Show a brief message at the foot of the page. A refusal stays until it is closed."""
    if isinstance(message, CreekError):
        said = in_page_words(message, control_labels(ui.context.client))
        ui.notify(said, close_button="Close", timeout=0, classes="toast")
    else:
        ui.notify(message, classes="toast")
