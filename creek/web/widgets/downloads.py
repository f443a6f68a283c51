"""Files for the browser, which leave nothing on the server."""

import tempfile
from collections.abc import Callable
from pathlib import Path


def written(name: str, write: Callable[[Path], object]) -> bytes:
    """What `write` saves at a temporary path called `name`, for `ui.download.content`.

    >>> written("a.txt", lambda path: path.write_text("hello"))
    b'hello'
    """
    with tempfile.TemporaryDirectory(prefix="creek-") as folder:
        path = Path(folder, Path(name).name)
        write(path)
        return path.read_bytes()
