import signal
import tempfile
from pathlib import Path

import numba
import numpy as np
import pytest

from creek.core import progress
from creek.core.compiled import kernel
from tests.children import forks, room_for, under, unprivileged

pytestmark = forks

SOURCE = """
from creek.core.compiled import kernel

@kernel
def double(number):
    return 2 * number
"""


@kernel
def _two_arrays(steps):
    total = np.zeros(1)
    for step in range(steps):
        total[0] = np.sqrt(total[0] + step)
    return total, total.copy()


@kernel
def _first_of_two(steps):
    return _two_arrays(steps)[0]


def test_a_kernel_may_call_another():
    assert _first_of_two(2).tolist() == [1.0]


def test_ctrl_c_in_a_kernel_that_returns_several_arrays_is_a_keyboard_interrupt():
    def interrupted():
        signal.signal(signal.SIGVTALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
        try:
            _two_arrays(30_000_000)
        except KeyboardInterrupt:
            return True

    _two_arrays(1)
    assert under(lambda: None, interrupted)


@pytest.fixture
def package(monkeypatch):
    """A folder with a kernel's source, beside a home and a place for temporary files."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o777)
        for folder in root / "package", root / "home":
            folder.mkdir()
            folder.chmod(0o777)
        (root / "package" / "doubling.py").write_text(SOURCE)
        monkeypatch.setenv("HOME", str(root / "home"))
        monkeypatch.delenv("XDG_CACHE_HOME")
        monkeypatch.setattr(numba.config, "CACHE_DIR", "")
        monkeypatch.setattr(tempfile, "tempdir", name)
        yield root / "package"


def compiles(package):
    """Whether a run says that it is compiling."""
    said = []
    with progress.listening(lambda task, *_: said.append(task)):
        module = {"__name__": __name__}
        exec(compile(SOURCE, package / "doubling.py", "exec"), module)
        assert module["double"](21) == 42
    return any(task.startswith("compiling") for task in said)


@pytest.mark.parametrize("read_only", [["package"], ["package", "home"]])
def test_only_the_first_run_compiles_where_folders_are_read_only(read_only, package):
    numba.njit(lambda: 0)()  # Numba imports its compiler while it still may.
    for name in read_only:
        package.with_name(name).chmod(0o555)
    assert [under(unprivileged, lambda: compiles(package)) for _ in range(2)] == [True, False]


def test_with_nowhere_to_write_every_run_compiles(package):
    numba.njit(lambda: 0)()
    for folder in package, package.with_name("home"), package.parent:
        folder.chmod(0o555)
    assert [under(unprivileged, lambda: compiles(package)) for _ in range(2)] == [True, True]


def test_a_full_disk_does_not_stop_a_kernel(package):
    assert under(room_for(10), lambda: compiles(package))


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_compiled_again(suffix, package):
    compiles(package)
    (cached,) = package.rglob(f"*.{suffix}")
    cached.write_bytes(cached.read_bytes()[:50])
    assert [compiles(package), compiles(package)] == [True, False]
