"""In a process of their own, since a test runner has threads and so would never fork."""

import subprocess
import sys

import pytest
from support.sites import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks twins")

START = """
import os, signal, time
from linework.site.workers import WorkerDied, Workers

os.sched_getaffinity = lambda _: range(3)
workers = Workers()
workers.start(jobs=100)
pids = set()
while len(pids) < 3:
    pids |= {future.result() for future in [workers.submit(os.getpid) for _ in range(30)]}
"""


def run(script):
    command = [sys.executable, "-c", START + script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert not done.stderr
    return done.stdout.split()


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as status:  # noqa: PTH123
            return status.read().split()[2] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("which", [min, max])
def test_the_death_of_any_one_process_is_noticed(which):
    script = f"""
os.kill({which.__name__}(pids), signal.SIGKILL)
futures = [workers.submit(time.sleep, 0.02) for _ in range(30)]
print(any(isinstance(future.exception(), WorkerDied) for future in futures))
workers.stop()
"""
    assert run(script) == ["True"]


def test_a_failing_job_costs_no_process():
    script = """
print(type(workers.submit(int, "x").exception()).__name__)
print(workers.submit(lambda: 1).exception() is not None)
print({workers.submit(os.getpid).result() for _ in range(30)} <= pids)
"""
    assert run(script) == ["ValueError", "True", "True"]


@pytest.mark.parametrize("ending", ["workers.stop()", "pass", "os._exit(0)"])
def test_busy_processes_end_with_their_parent(ending):
    script = f"""
futures = [workers.submit(time.sleep, 600) for _ in range(5)]
while not futures[2].running():
    time.sleep(0.01)
print(*pids, flush=True)
{ending}
"""
    pids = run(script)
    assert len(pids) == 3
    eventually(lambda: not any(map(is_running, pids)))
