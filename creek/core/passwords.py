"""Finding the passwords in connection strings: URLs, libpq's key=value, ODBC and JDBC."""

import re

HIDDEN = "***"
"""Stands where a password was."""

# These keys name a secret wherever they stand. The others do only among a string's options,
# since a weld has a "pass" and a shaft a "key".
_SECRET_KEY = (
    r"(?:password|passwd|passphrase|pwd|(?:api|account|access|secret|private)[ _-]?key"
    r"|(?:access|auth|session)[ _-]?token|client[ _-]?secret)[0-9]?"
)
_SECRET_OPTION = r"(?:pass|pw|token|secret|credentials?|auth|sig|odbc_connect)"
_QUOTED = r"""\\?'(?:\\.|''|[^'\\\n])*\\?'|"(?:\\.|""|[^"\\\n])*"|\{(?:\}\}|[^}\n])*\}"""
_UNCLOSED = r"['{][^\n]*"
_CLOSING_QUOTE = r"""["'][.,:)]*(?:\s|$)"""
_TO_NEXT_OPTION = rf"(?:(?![&;][\w .]{{1,40}}=|{_CLOSING_QUOTE})\S)+"
_TO_SEMICOLON = rf"(?:(?!{_CLOSING_QUOTE})[^;\n])+"

# In each, the first group is kept, and the rest of the match is the password. Only the last @
# ends one, which may itself hold any mark.
_FORMS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # ODBC and ADO.NET, whose values may hold spaces: ;Pwd=a b;
        rf"(; ?[\w.]{{0,30}}{_SECRET_KEY} *= *)(?:{_QUOTED}|{_UNCLOSED}|{_TO_SEMICOLON})",
        # libpq, JDBC and a URL's options: password='a b', &password=a, PWD%3Da
        rf"((?:{_SECRET_KEY} *|[?&;]{_SECRET_OPTION})(?:= *|%3D))"
        rf"(?:{_QUOTED}|{_UNCLOSED}|[^;=\"\n]+(?=;[\w ]+=)|{_TO_NEXT_OPTION})",
        # A URL's user, also with the one slash that a path keeps: scheme://user:a@host
        r"(\w\w:[/\\]+[^\s:/]{0,200}:)(?:\S{1,500}|[^\n\"@]{1,200})(?=@)",
        # Oracle's JDBC: jdbc:oracle:thin:user/a@host
        r"(jdbc:\w+:\w+:[^\s/@:]+/)[^\n]{1,200}(?=@)",
        # With no scheme: user:a@host/db, user:a@tcp(host), user/a@//host
        r"((?<![\w.:/-])[a-z][\w.-]{0,60}(?::(?![/\\])|/))\S{1,200}"
        r"(?=@(?://|tcp\(|[\w.-]+:[0-9]+(?:[/:]\w|$)))",
        r"((?<![\w.:/-])[a-z][\w.-]{0,60}:(?![/\\]))\S{1,200}(?=@[\w.-]+/\w)",
    )
)


def without_passwords(text: str) -> str:
    """Return `text` with the password of each connection string in it hidden.

    >>> without_passwords("Server=db;Uid=ann;Pwd={a;b};Port=1 or postgresql://ann:a@b@db/oreda")
    'Server=db;Uid=ann;Pwd=***;Port=1 or postgresql://ann:***@db/oreda'
    """
    if "=" in text or "@" in text or "%" in text:
        for form in _FORMS:
            text = form.sub(rf"\g<1>{HIDDEN}", text)
    return text


def holds_password(text: str) -> bool:
    """Return whether `text` holds a password that is not hidden."""
    return without_passwords(text) != text
