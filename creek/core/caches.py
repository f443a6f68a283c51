"""Where creek keeps what it could make again: compiled kernels, and the models of text folders."""

import contextlib
import os
import tempfile
from pathlib import Path

import platformdirs


def cache_folder() -> Path | None:
    """Return the user's cache folder, else a private temporary one; `None` if neither works."""
    with contextlib.suppress(OSError):
        folder = platformdirs.user_cache_path("creek")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.access(folder, os.W_OK | os.X_OK):
            return folder
    with contextlib.suppress(OSError, AttributeError):  # Windows has no user ids.
        folder = Path(tempfile.gettempdir(), f"creek-{os.geteuid()}")
        folder.mkdir(mode=0o700, exist_ok=True)
        # Anyone could have made it first, and what is loaded from it is run.
        status = folder.lstat()
        if status.st_uid == os.geteuid() and not status.st_mode & 0o077:
            return folder
    return None
