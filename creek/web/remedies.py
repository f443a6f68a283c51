"""The library's remedies name options and commands. A page has controls in their place."""

import re

_PHRASES = {
    "Pass --decimal , or --decimal .": "Say which below.",
    "Pass --dates day-first or --dates month-first": "Say which below.",
    "pass --replace": "tick “Replace”",
    "pass --repeats": "tick “All new”",
    "pass --new-diagnosis": "tick “New diagnosis”",
    "Pass --no-cases": "Untick “Bring in its cases too”",
    "with `creek net link`": "on the Net page",
    "with `creek net set`": "in their Settings",
}
CONTROLS = {
    "--attribute": "Attribute",
    "--dates": "Dates",
    "--decimal": "Decimal mark",
    "--decision": "Conclude",
    "--diagnosis": "Diagnosis",
    "--encoding": "Encoding",
    "--exclude": "Exclude",
    "--findings": "Findings",
    "--folds": "Folds",
    "--header-row": "Header row",
    "--id": "Id",
    "--levels": "Levels",
    "--max-length": "Most conditions",
    "--outcome": "Outcome",
    "--parent": "Parent",
    "--sample": "Most queries",
    "--separator": "Separator",
    "--sheet": "Sheet",
    "--solution": "Solution",
    "--support": "Fewest cases",
    "--text": "Narrative",
    "--where": "Limit the search",
    "--words": "Words",
    "`creek proposals reject`": "Reject",
    "`creek proposals reopen`": "Reopen",
    "`creek undo`": "Undo",
}

_QUOTED = r'"[^"\n]*"'
_NAMED = r"(?<![\w=-])--[a-z][a-z-]+|`creek [^`]*`"
_CLAUSE = re.compile(rf"(?:^|[.?;:] |, (?=or ))(?:{_QUOTED}|(?![.?;:] |, or ).)*", re.DOTALL)


def in_page_words(message: str) -> str:
    """A refusal or a note, naming controls. A remedy that has no control is left out.

    >>> in_page_words("row 9 is empty. Pass another --header-row.")
    'row 9 is empty. Give another “Header row”.'
    >>> in_page_words('"--id" is read as numbers. Correct that, or pass --kind "a=symbol".')
    '"--id" is read as numbers. Correct that.'
    """
    for phrase, words in _PHRASES.items():
        message = message.replace(phrase, words)
    cause, *remedies = _CLAUSE.findall(message)
    offered = [clause for clause in remedies if _named_in(clause) <= CONTROLS.keys()]
    said = "".join(map(_with_controls, [cause, *offered]))
    return said + "." * (message.endswith(".") and not said.endswith("."))


def _named_in(clause: str) -> set[str]:
    return set(re.findall(_NAMED, re.sub(_QUOTED, "", clause)))


def _with_controls(clause: str) -> str:
    def reworded(found: re.Match[str]) -> str:
        word = found[0]
        if word in CONTROLS:
            return f"“{CONTROLS[word]}”"
        return {"Pass": "Give", "pass": "give"}.get(word, word)

    if not _named_in(clause):
        return clause
    return re.sub(rf"{_QUOTED}|{_NAMED}|\b[Pp]ass\b", reworded, clause)
