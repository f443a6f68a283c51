"""Columns that are filled in after the job, so that no one at the call-out can know them.

The rows cannot show when a value was written. Only a column's header can, or the section of the
form that it stands in.
"""

from collections.abc import Collection, Mapping

from creek.warehouse import headers
from creek.warehouse.column import FIRST_CODE, Column, spell
from creek.warehouse.headers import vocabulary
from creek.warehouse.screening.gates import Gatekeepers
from creek.warehouse.table import Table
from creek.warehouse.units import conversion

_WHEN = r"(date|time|datetime|timestamp|dt|day|on|at)"
_ENDED = (
    r"(closed?|closing|closure|close_?out|completed?|completion|finish(ed)?|end(ed)?|resolved"
    r"|fixed|restart(ed)?|restored|restoration|(returned|return|back)_(to|in)_service)"
)
_TOPICS = {
    "a cost": vocabulary(
        r"""
        \w*costs?(?!_(cent(er|re)|code|type)) | expenses? | expenditure | spend | paid | invoiced?
        | usd | eur | gbp | (labou?r|man|work|actual)_?(hours|hrs) | (parts|spares)_used
        """
    ),
    "the close of the job": vocabulary(
        rf"""
        {_ENDED}_{_WHEN}$ | (date|datetime)_(of_)?{_ENDED} | actual_(finish|end)
        | (time|days|hours)_to_(repair|fix|close|resolve|restore) | m?ttr | turnaround_time
        """
    ),
    "the report": vocabulary(
        rf"report(ed)?_{_WHEN}$ | (date|datetime)_reported | (regulator|authority|agency)_notified"
    ),
    "the repair": vocabulary(
        r"""
        repair(ed)? | remedy | remedial | remediation | rectification | ^fix(ed)?$ | replaced
        | ^(actions?|solution|resolution|results?)(_(code|type|text|description|notes?))?$
        | (corrective|preventive|preventative)_actions? | actions?_taken
        | work_(done|performed|carried_out) | outcome | disposition | clean_?up
        | (staff|crew|inspectors?)_(deployed|dispatched)
        """
    ),
    "the investigation": vocabulary(
        r"""
        (sub|root)?causes? | caused_by | why | rca | diagnosis | invest(igat(ed|ions?))?
        | (contributing|causal)_factors? | (failure|damage)_mechanism | lessons? | conclusions?
        | post_?mortem | tear_?down | (drug|alcohol)_test\w* | recommendations? | liability
        """
    ),
    "a final consequence": vocabulary(
        r"""
        down_?time | (work)?days_(lost|away) | lost_(time|days|workdays|production)
        | (production|total)_loss | hosp(ital\w*)? | residual_effects?
        | (outage|interruption|shutdown|stoppage)_(duration|hours|minutes|days)
        | (duration|length)_of_(the_)?(outage|interruption|shutdown|stoppage)
        | (environmental|wildlife|business|financial)_impact
        | (num|number|total)(_\w+)*_(injur\w+|fatalities|casualties) | (work|duty)_restrict\w+
        | restricted_(work|duty) | (buildings?|homes|properties)_aff\w+
        | ^(significant|serious|reportable|recordable)$
        """
    ),
}
# "Last repair date" is history, and "suspected cause" is what the caller thinks.
_BEFOREHAND = vocabulary(
    r"""
    last | previous(ly)? | prev | prior | recent | since | before | earlier | past | history | ever
    | planned | scheduled | due | suspected | requested | warranty | purchase
    """
)
_OBSERVED = vocabulary(
    r"symptoms? | alarms? | alerts? | complaints? | observed | observations? | warnings? | dtc"
)
_PRICE = vocabulary("price | value | worth")
_FILLER = {"of", "the", "and", "or", "type", "code", "category", "class", "id", "name", "other"}
"""Words that two headers may share without being about the same thing."""

_FOLLOW_UP_REACH = 3
"""A follow-up question stands at most so many columns after the one that opens it."""
_SECTION_GAP = 3
"""So many ordinary findings in a row end a section."""
_SECTION, _LONG_SECTION = 3, 10
"""So many telling columns make a section that follows the cause; so many, one anywhere."""


def known_afterwards(table: Table, findings: Collection[str]) -> dict[str, str]:
    """Return the findings that are known only afterwards, each with its reason.

    >>> from creek.warehouse.reader import read
    >>> table = read([{"noise": "hum", "Repair cost": 120, "Last repair": "seal"}])
    >>> known_afterwards(table, table.columns)
    {'Repair cost': 'is known only afterwards: its header names a cost'}
    """
    reasons: dict[str, str] = {}
    order = list(table.columns)
    for position, name in enumerate(order):
        if name not in findings:
            continue
        nearby = order[max(position - _FOLLOW_UP_REACH, 0) : position]
        openers = {other: table.columns[other] for other in nearby if other in reasons}
        if topic := _topic(name):
            reasons[name] = f"its header names {topic}"
        elif _is_spending(name, table.units.get(name, "")):
            reasons[name] = "it holds sums of money"
        elif opener := _opener(name, table.columns[name], openers):
            reasons[name] = f"it follows up {opener}"
    return {name: f"is known only afterwards: {why}" for name, why in reasons.items()}


def _topic(name: str) -> str | None:
    """Return the part of the aftermath that a header names, if it names one."""
    if _is_known_beforehand(name):
        return None
    header = headers.words(name)
    return next((topic for topic, words in _TOPICS.items() if words.search(header)), None)


def _is_known_beforehand(name: str) -> bool:
    header = headers.words(name)
    return bool(_BEFOREHAND.search(header) or _OBSERVED.search(header))


def _is_spending(name: str, unit: str) -> bool:
    """Return whether a column is in money, other than what the asset is worth."""
    is_price = _PRICE.search(headers.words(name)) or _is_known_beforehand(name)
    return conversion.is_currency(unit) and not is_price


def _opener(name: str, column: Column, openers: Mapping[str, Column]) -> str | None:
    """Return the one of `openers` whose answer decides whether this column is filled in."""
    if not openers or _is_known_beforehand(name):
        return None
    found = Gatekeepers(openers).best(name, column.codes >= FIRST_CODE)
    return found[0] if found else None


def written_with_the_diagnosis(
    table: Table, telling: Collection[str], ordinary: Collection[str], diagnosis: str
) -> set[str]:
    """Return those `telling` columns whose header or section shows that they came afterwards.

    The others are strong symptoms. `ordinary` are the findings that tell less.
    """
    suspects = [name for name in telling if not _is_known_beforehand(name)]
    own_words = _content_words(diagnosis)
    column = table.columns[diagnosis]
    labels = {headers.words(spell(column.kind, value)) for value in column.values.tolist()}

    def header_shows_it(name: str) -> bool:
        # "Corrosion depth" is asked once the cause is known. "Leak" alone is a symptom's tick box.
        padded = f" {headers.words(name)} "
        details_a_diagnosis = not _is_tick_box(table.columns[name]) and any(
            f" {label} " in padded for label in labels if len(label) > 1
        )
        return bool(_topic(name) or own_words & _content_words(name) or details_a_diagnosis)

    return {*filter(header_shows_it, suspects), *_in_sections(table, telling, ordinary, diagnosis)}


def _content_words(name: str) -> set[str]:
    return {*headers.words(name).split()} - _FILLER


def _is_tick_box(column: Column) -> bool:
    return len(column.values) == 1


def _in_sections(
    table: Table, telling: Collection[str], ordinary: Collection[str], diagnosis: str
) -> set[str]:
    """Return the telling columns that stand together as the cause sections of a form.

    A section's questions are left blank for other causes. A list of symptoms is filled in for
    every case, or else it is all tick boxes.
    """
    position = {name: index for index, name in enumerate(table.columns)}
    found = set[str]()
    for run in _runs(table, telling, ordinary):
        questions = [
            name
            for name in run
            if table.blanks(name).any()
            and not _is_tick_box(table.columns[name])
            and not _is_known_beforehand(name)
        ]
        follows_the_cause = position[run[-1]] > position[diagnosis] or any(map(_topic, run))
        if len(questions) >= (_SECTION if follows_the_cause else _LONG_SECTION):
            found.update(run)
    return found


def _runs(table: Table, telling: Collection[str], ordinary: Collection[str]) -> list[list[str]]:
    """Return the telling columns in the groups that ordinary findings divide them into."""
    runs: list[list[str]] = []
    gap = _SECTION_GAP
    for name in table.columns:
        if name in telling:
            if gap >= _SECTION_GAP:
                runs.append([])
            runs[-1].append(name)
            gap = 0
        elif name in ordinary:
            gap += 1
    return runs
