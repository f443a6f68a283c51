import itertools
import operator
import socket
import subprocess
import sys

import pytest

from creek import CreekError, mining
from creek.core import progress, workers
from creek.mining.guha import conjunctions
from tests.mining.guha.definition import simulated
from tests.simulated import build


@pytest.fixture(scope="module")
def cluster():
    """A real scheduler on loopback, and two workers in processes of their own."""
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, protocol="tcp://", **local) as scheduler:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0"]
        processes = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            scheduler.wait_for_workers(2, timeout=120)
            yield scheduler, processes
        finally:
            for process in processes:
                process.kill()
                process.wait()


def test_pieces_are_drawn_only_as_they_are_needed():
    with workers.pool(operator.mul, 3) as spread:
        assert list(itertools.islice(spread(itertools.count()), 4)) == [0, 3, 6, 9]


def test_a_killed_worker_does_not_change_the_rules(cluster, monkeypatch):
    scheduler, processes = cluster
    monkeypatch.setattr(conjunctions, "_FRAGMENT_COUNTS", 50)
    frame, task = simulated(400, blanks=0.05), {"confidence": 0.6, "base": 3}
    expected = mining.associations(frame, **task)

    def kill_one_midway(name, done, total):
        if name.endswith("length 2") and total / 3 < done < total and not processes[0].poll():
            processes[0].kill()
            processes[0].wait()

    with progress.listening(kill_one_midway):
        rules = mining.associations(frame, cluster=scheduler.scheduler_address, **task)
    assert [process.poll() is None for process in processes] == [False, True]
    assert len(rules) > 100
    assert rules == expected


def test_itemsets_on_a_cluster_are_the_same(cluster):
    frame = simulated()
    spread = mining.itemsets(frame, cluster=cluster[0].scheduler_address)
    assert spread.itemsets == mining.itemsets(frame).itemsets


def test_folds_on_a_cluster_give_the_same_figures(cluster, run, tmp_path):
    def figures(*where):
        task = ["evaluate", tmp_path / "k.creek", "--methods", "matching,creek", "--sample", 30]
        return [f for f in run(*task, *where, "--json").json["figures"] if f["metric"] != "time"]

    build(path=tmp_path / "k.creek")
    assert figures("--cluster", cluster[0].scheduler_address) == figures()


def test_a_workers_error_reaches_the_caller(cluster):
    pool = workers.pool(operator.truediv, 1, cluster[0].scheduler_address)
    with pool as spread, pytest.raises(ZeroDivisionError):
        list(spread([1, 0]))


def test_a_cluster_that_has_lost_all_its_workers_is_reported(cluster, monkeypatch):
    scheduler, processes = cluster
    with workers.pool(operator.mul, 2, scheduler.scheduler_address) as spread:
        results = spread(itertools.count())
        next(results)
        monkeypatch.setattr(workers, "PATIENCE", 0.2)
        for process in processes:
            process.kill()
        with pytest.raises(CreekError, match="no workers"):
            list(results)


def test_an_address_where_nothing_listens_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "PATIENCE", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(CreekError, match=f"answers at .{address}"):
            mining.associations(simulated(), cluster=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(CreekError, match='"cluster" extra'):
        mining.associations(simulated(), cluster="tcp://127.0.0.1:0")
