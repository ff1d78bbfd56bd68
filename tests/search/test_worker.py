import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from pybridge.search import search
from pybridge.solver import worker

#: It takes the direct encoding hours.
SLOW = ["g(U) >= p(U)/(K+1) - TV", "--direct", "--omega", "12", "--seen", "2", "--sparsity", "5"]


def ignores_its_limit(seconds):
    yield os.getpid()
    time.sleep(600)


def hoards_memory(seconds):
    yield len(bytearray(worker.MEMORY_LIMIT))


def test_the_time_limit_fires_whatever_the_job_does():
    with worker.borrow() as process:
        steps = process.run(ignores_its_limit, seconds=3)
        pid = next(steps)
        with pytest.raises(worker.StoppedError, match="out of time"):
            next(steps)
    assert not psutil.pid_exists(pid)
    assert search("K > 0", omega=2).verdict == "holds-in-scope"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_the_memory_limit_fires():
    with worker.borrow() as process, pytest.raises(worker.StoppedError, match="memory limit"):
        list(process.run(hoards_memory, seconds=60))


def test_running_out_of_time_says_which_sizes_were_settled():
    result = search(SLOW[0], direct=True, omega="3..12", seen=1, sparsity=2, timeout=1.5, certify=False)
    assert result.verdict == "unknown" and "out of time" in result.reason
    assert (3, 1, 2) in result.settled and (12, 1, 2) in result.unsettled


def test_threads_do_not_mix_their_answers():
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda bound: search(f"|Omega| < {bound}", certify=False), range(3, 7))
        assert [result.witness.omega for result in results] == [3, 4, 5, 6]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_process_is_left_behind(name, status):
    with subprocess.Popen(
        [sys.executable, "-m", "pybridge", "search", *SLOW, "--no-certify"],
        stderr=subprocess.PIPE,
        # A shell starts background jobs with SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while not (busy := [p for p in psutil.Process(command.pid).children() if p.cpu_times().user > 0.6]):
            assert command.poll() is None
            time.sleep(0.05)
        command.send_signal(getattr(signal, name))
        assert command.communicate(timeout=30)[1] == b""
    assert command.returncode == status
    _, alive = psutil.wait_procs(busy, timeout=2)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
