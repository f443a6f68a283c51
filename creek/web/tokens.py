"""Tokens: the owner's, and a team's, which a file holds only as hashes."""

import contextlib
import hashlib
import secrets
from pathlib import Path
from typing import cast

from pydantic import BaseModel, TypeAdapter, ValidationError

from creek.core import names
from creek.core.errors import CreekError, StoreError
from creek.core.safe_files import write_text
from creek.editing.checks import clean_name
from creek.web.people import RIGHTS, Person, Right


class _Holder(BaseModel):
    person: Person
    sha256: str


_FILE = TypeAdapter(list[_Holder])


def new_token() -> str:
    """Return 192 random bits. They are too many to guess, so an unsalted hash keeps them safe."""
    return secrets.token_hex(24)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Team:
    """The named tokens in one file."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> dict[str, Person]:
        """Return each person, by the hash of their token."""
        try:
            return {h.sha256: h.person for h in _FILE.validate_json(self.path.read_bytes())}
        except (OSError, ValidationError) as error:
            cause = error.strerror if isinstance(error, OSError) else "It holds something else"
            raise StoreError(
                f"cannot read the tokens in {self.path}. {cause}. `creek tokens add` makes a file."
            ) from error

    def add(self, name: str, right: str) -> str:
        """Make someone a token. This is the only time that it can be seen."""
        people, name = self.read() if self.path.exists() else {}, clean_name(name)
        if names.fold(name) in (names.fold(person.name) for person in people.values()):
            raise CreekError(f"{name} has a token in {self.path} already. Revoke that first.")
        token = new_token()
        person = Person(name, cast(Right, names.find("right", right, RIGHTS)))
        self._write(people | {_digest(token): person})
        return token

    def revoke(self, name: str) -> Person:
        """Take someone's token away."""
        people = self.read()
        by_name = {person.name: digest for digest, person in people.items()}
        gone = people.pop(by_name[names.find("person", name, by_name, str(self.path))])
        self._write(people)
        return gone

    def _write(self, people: dict[str, Person]) -> None:
        holders = [_Holder(person=person, sha256=digest) for digest, person in people.items()]
        write_text(self.path, _FILE.dump_json(holders, indent=2).decode() + "\n", overwrite=True)


class Keyring:
    """Knows people by a token, or by the cookie that it was exchanged for.

    A cookie is not the token, and is good only for this run of the server: a browser shows it to
    every port of the host.
    """

    def __init__(self, token: str, owner: Person, team: Team | None = None) -> None:
        self._owner, self._team = {_digest(token): owner}, team
        self._sessions: dict[str, str] = {}
        """The hash of each signed-in browser's token, by the hash of its cookie."""
        self._members = team.read() if team else {}
        self._stamp: object = None

    def by_token(self, token: str) -> Person | None:
        """Return the holder of a token, or `None` if it is not known."""
        return self._holder(_digest(token))

    def by_cookie(self, cookie: str) -> Person | None:
        """Return the holder of a cookie, or `None` if it is not known."""
        return self._holder(self._sessions.get(_digest(cookie), ""))

    def sign_in(self, token: str, held: str = "") -> str:
        """Return the cookie that a browser holds in place of a token.

        A browser has one session, which its open pages share. So the cookie that it has `held`
        is kept if it stands for the same token, and otherwise ended.
        """
        if self._sessions.get(_digest(held)) == _digest(token):
            return held
        self.sign_out(held)
        cookie = new_token()
        self._sessions[_digest(cookie)] = _digest(token)
        return cookie

    def sign_out(self, cookie: str) -> None:
        """End a cookie's session, and with it the pages that are open in that browser."""
        self._sessions.pop(_digest(cookie), None)

    def _holder(self, digest: str) -> Person | None:
        # The time that a look-up takes can tell only of a hash, which leads back to no secret.
        return (self._present_members() | self._owner).get(digest)

    def _present_members(self) -> dict[str, Person]:
        """Return the team, read again if its file has changed; nobody while it is unreadable."""
        with contextlib.suppress(OSError, StoreError):
            if self._team:
                status = self._team.path.stat()
                if (stamp := (status.st_ino, status.st_mtime_ns, status.st_size)) != self._stamp:
                    self._members, self._stamp = self._team.read(), stamp
                return self._members
        return {}
