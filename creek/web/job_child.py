"""A job's process. It reads one order, and writes its progress and then a result or an error."""

import contextlib
import os
import pickle
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import BinaryIO

from creek.core import progress
from creek.core.errors import CreekError
from creek.editing.journal import Journal
from creek.knowledge_base import KnowledgeBase
from creek.store.database import Database

_REPORT_SECONDS = 0.1
"""Progress within one task is sent no more often than this."""


class _Messages:
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe, self._task, self._reported = pipe, "", 0.0

    def send(self, what: str, content: object) -> None:
        self._pipe.write(pickle.dumps((what, content)))
        self._pipe.flush()

    def report(self, task: str, done: int, total: int | None) -> None:
        if task != self._task or time.monotonic() > self._reported + _REPORT_SECONDS:
            self._task, self._reported = task, time.monotonic()
            self.send("progress", (task, done, total))


def _exit_with_server(copy: Path) -> None:
    """Wait for the server to end, then clean up and exit. Even a kill closes standard input."""
    os.read(sys.stdin.fileno(), 1)
    with contextlib.suppress(OSError):
        copy.unlink()
        copy.parent.rmdir()
    os._exit(1)


def main(copy: Path) -> None:
    """Do the work on this copy of a knowledge base."""
    messages = _Messages(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not garble a message.
    follower = threading.Thread(target=_exit_with_server, args=(copy,))
    try:
        try:
            name, work = pickle.load(sys.stdin.buffer)
        finally:
            follower.start()
        kb = KnowledgeBase(Journal(Database.open(copy, name), read_only=True))
        with progress.listening(messages.report):
            messages.send("result", work(kb))
    except CreekError as error:
        messages.send("error", error.note)
    except Exception as error:
        traceback.print_exc()
        messages.send("error", f"creek met a fault ({error!r}). The server's log has the details.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
