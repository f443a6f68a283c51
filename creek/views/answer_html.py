"""An answer as HTML that stands alone: the saved report, and the display in a notebook."""

from __future__ import annotations

from creek.cases.answer.answer import Answer
from creek.cases.answer.inquiry import in_plain_words, stated_items
from creek.cases.answer.replay import saved
from creek.cases.model.records import record_of, spell_field
from creek.cases.model.stories import story_first
from creek.core.markup import Markup
from creek.views.answer_view import answer_view
from creek.views.html import render


def report(answer: Answer) -> Markup:
    """Return a printable page with the query, the answer and the cases' records.

    A report is passed around, so it holds no private column. `replay` reads its query back.
    """
    data = saved(answer)
    limits = (" or ".join(map(str, group)) for group in answer._query.where)
    snapshot = answer._retriever.snapshot
    stated = (": ".join(filter(None, in_plain_words(snapshot, i))) for i in stated_items(answer))
    query = {"Findings": "; ".join(stated), "Words": data.text, "Only": "; ".join(limits)}
    return render(
        "answer_report.html",
        view=answer_view(answer, to_share=True),
        saved=data,
        query=query,
        records={match.id: _public_record(answer, match.id) for match in answer.matches},
        data_element=Markup(data.element()),
    )


def notebook_display(answer: Answer) -> Markup:
    """Return an answer as a notebook shows it. Like a report, it holds no private column."""
    return render("answer_notebook.html", view=answer_view(answer, to_share=True))


def _public_record(answer: Answer, case_id: str) -> dict[str, str]:
    snapshot = answer._retriever.snapshot
    record = record_of(snapshot, snapshot.cases.case(snapshot.row(case_id)))
    private = snapshot.schema.private
    places = {attribute.name: place for place, attribute in enumerate(story_first(snapshot))}
    public = sorted(record.keys() - private, key=lambda name: (places.get(name, -1), name))
    return {name: spell_field(record[name]) for name in public}
