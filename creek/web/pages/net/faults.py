"""What `check` finds wrong with the net itself."""

from creek.core.faults import Fault
from creek.inspection.check import check
from creek.inspection.navigation import name_of
from creek.web.dialect import in_page_words
from creek.web.pages.net.page_state import PageState, concept_link
from creek.web.widgets.basics import box, empty, heading, text
from creek.web.widgets.notices import waiting
from creek.web.widgets.unfolding import unfolding

_LOOKED_FOR = "cycles among classes, inherited links that disagree and names that are nearly alike"


class Faults:
    """The Faults tab, which checks the net each time that it is shown."""

    def __init__(self, desk: PageState) -> None:
        self._desk, self._panel = desk, box("panel stack")

    async def draw(self) -> None:
        """List the faults, the errors first, each with a link to its concept."""
        snapshot = self._desk.snapshot
        with self._panel.clear():
            waiting("Checking")
        if not (found := await self._desk.visit.run(lambda: check(snapshot), latest="faults")):
            return
        with self._panel.clear():
            if not found.faults:
                empty("No faults", f"The net was checked for {_LOOKED_FOR}, among other things.")
                return
            heading(found.summary, "An error makes answers wrong. A warning is worth a look.")
            unfolding(found.faults, self._fault, "net-rows")

    def _fault(self, fault: Fault) -> None:
        text("span", fault.severity, "tag bad" if fault.severity == "error" else "tag warn")
        text("span", in_page_words(fault.message), "grow")
        if fault.concept and (name := name_of(self._desk.snapshot, fault.concept)):
            concept_link(name)
