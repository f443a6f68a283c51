"""XML from outside may abbreviate with entities, but not fetch with them, nor multiply."""

import re
from xml.parsers import expat

from creek.core.errors import CreekError, LimitError

MAX_ENTITY = 300
"""Characters that one entity may stand for. Ontology editors abbreviate namespaces this way."""

_REFERENCE = re.compile(r"&(?!#|(?:amp|lt|gt|quot|apos);)([^;]*);")


class _RootReached(Exception):
    """Ends the parse at the root element, since all entities are declared before it."""


def checked_root(document: bytes, origin: str) -> str:
    """Return the name of the root element. Refuse the file if it declares harmful entities.

    >>> checked_root(b'<!DOCTYPE a [<!ENTITY x "urn:x">]><a>&x;</a>', "a.xml")
    'a'
    """
    sizes: dict[str, int] = {}

    def refuse_external(name: str, address: str | None, *_: object) -> None:
        if address is not None:
            raise CreekError(
                f'{origin}: "{name}" is declared in {address}, and creek reads no other file. '
                "Remove the declaration, or write its text in place."
            )

    def measure(
        name: str, _: bool, text: str | None, __: object, address: str, *___: object
    ) -> None:
        refuse_external(name, address)
        inner = sum(sizes.get(other, MAX_ENTITY) for other in _REFERENCE.findall(text or ""))
        if sizes.setdefault(name, len(text or "") + inner) > MAX_ENTITY:
            raise LimitError(
                f'{origin}: the entity "{name}" may stand for more than {MAX_ENTITY} characters. '
                "Save the file without entities."
            )

    def stop(name: str, _: object) -> None:
        raise _RootReached(name)

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = refuse_external
    parser.EntityDeclHandler = measure
    parser.StartElementHandler = stop
    try:
        parser.Parse(document, True)
    except _RootReached as reached:
        return str(reached)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise CreekError(
            f"{origin} is not XML: {error}. If it is in another format, give it that suffix."
        ) from error
    raise AssertionError("expat accepts no document without a root")
