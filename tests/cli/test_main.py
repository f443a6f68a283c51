import os
import subprocess
import sys

import pytest

URL = "postgresql://ann:s3cret@db.example/oreda"


@pytest.mark.parametrize("arguments", [[URL], ["info", "car", URL], ["net", URL]])
def test_a_usage_error_hides_a_password(arguments, run):
    ran = run(*arguments)
    assert (ran.code, "ann:***@db" in ran.err, "s3cret" in ran.err) == (2, True, False)


def creek(arguments, output):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "creek", *arguments]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, env=environment)


@pytest.mark.parametrize("arguments", [["--version"], ["--help"], ["history", "car", "--json"]])
def test_a_closed_pipe_is_quiet(arguments, run):
    run(*arguments)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        assert creek(arguments, pipe).stderr == b""


@pytest.mark.skipif(sys.platform != "linux", reason="writes to /dev/full")
def test_output_to_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        ran = creek(["--version"], full)
    assert (ran.returncode, ran.stderr[:20]) == (2, b"error: cannot write:")
