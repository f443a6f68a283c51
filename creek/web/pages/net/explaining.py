"""Why two concepts are alike: by the net's paths, and by the cases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from creek.semnet.paths import Path
from creek.web.pages.net.fields import concept_field
from creek.web.pages.net.page_state import PageState, concept_link
from creek.web.widgets.basics import bar, box, button, heading, percent, text
from creek.web.widgets.notices import ErrorLine
from creek.web.widgets.tables import table

if TYPE_CHECKING:
    from creek.inspection.explain import Comparison, Dependence, Explanation


class Explaining:
    """The Explain tab: a form for two names, of which the first starts as the open concept."""

    def __init__(self, desk: PageState) -> None:
        self._desk = desk
        with box("panel stack", "form").on("submit.prevent", self._explain):
            heading("Explain", "How two concepts, findings or attributes bear on each other.")
            with box("cluster"):
                self._first = concept_field(desk, "First concept").classes("grow")
                self._second = concept_field(desk, "Second concept").classes("grow")
                button("Explain", kind="primary").props("type=submit")
            self._problem = ErrorLine()
        self._answer = box("net-pair")

    async def draw(self) -> None:
        """Work out any explanation that is shown again, since the net may have changed."""
        if self._first.value and self._second.value:
            await self._explain()
        elif names := self._desk.opened_names:
            self._first.value = names[0]
            self._first.props["initial"] = names[0]
            self._first.run_method("put", names[0])

    async def _explain(self) -> None:
        visit, pair = self._desk.visit, (self._first.value, self._second.value)
        why = await visit.run(lambda: visit.kb.explain(*pair), self._problem, latest="explain")
        if why is None and not self._problem.error:
            return
        with self._answer.clear():
            if why is not None:
                _by_the_net(why)
                _by_the_cases(why)


def _by_the_net(why: Explanation) -> None:
    with box("panel stack"):
        heading("By the net", level=3)
        bar("The paths together", why.strength, f"{why.strength:.2f}")
        with box("unfolding net-rows", "ul"):
            for path in why.paths:
                _path(path)
        if not why.paths:
            text("p", "They are the same." if why.strength else "No path joins them.", "muted")


def _path(path: Path) -> None:
    with box(tag="li"):
        with box("grow"):
            concept_link(path.steps[0].subject)
            for step in path.steps:
                text("span", f" → {step.relation} → ", "muted")
                concept_link(step.object)
        text("span", f"{path.strength:.2f}")


def _by_the_cases(why: Explanation) -> None:
    with box("panel stack"):
        heading("By the cases", f"From the network that {why.cases:,} cases taught.", 3)
        if why.comparison:
            _comparison(why, why.comparison)
        elif why.dependence:
            _dependence(why, why.dependence)
        else:
            text("p", "The cases can only speak of two different things that they record.", "muted")


def _comparison(why: Explanation, found: Comparison) -> None:
    bar("How alike the two values are", found.similarity, f"{found.similarity:.2f}")
    if found.expert is not None:
        text("p", f"In matching, an expert's {found.expert:g} overrides this.")
    for title, shifts in (("They agree on", found.agree), ("They differ on", found.differ)):
        rows = [
            [f"{s.variable}={s.state}", *map(percent, (s.prior, s.given_first, s.given_second))]
            for s in shifts
        ]
        if rows:
            table([title, "In all", why.first, why.second], rows)


def _dependence(why: Explanation, found: Dependence) -> None:
    shares = {
        "in all": found.prior,
        f"with {why.first}": found.given,
        f"without {why.first}": found.otherwise,
    }
    for condition, share in shares.items():
        if share is not None:
            bar(f"{why.second}, {condition}", share)
    text("p", f"They have {found.bits:.3f} bits in common; 0 would make them independent.")
    if found.trails:
        table(["How the network joins them"], [[str(trail)] for trail in found.trails])
