"""100 clients on a 1,000-element scene: Linework's server beside the reference y-websocket server.

    python tests/benchmarks/collaboration/run.py [--seconds 10] [--rounds 3] [--soak SECONDS]

Ten clients each edit and move a cursor ten times a second, on loopback. The reference keeps
nothing; Linework commits each edit before sending it on, and writes the file. Reads /proc, so it
needs Linux. Exits 1 unless all converge, with p95 under 50 ms and at most half the reference's.
"""

import argparse
import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[2]))

from support.editing import EditServer, elements_in, make_project, rectangle, scene_text

HOME = Path.home() / ".cache" / "linework-collaboration"
# Later releases of the server need a prerelease of Yjs 14.
PACKAGES = ("@y/websocket-server@0.1.1", "yjs@13.6.33", "lib0@0.2", "ws@8")
LOAD = {"clients": 100, "writers": 10, "rate": 10}


def install():
    HOME.mkdir(parents=True, exist_ok=True)
    if not (HOME / "node_modules/@y/websocket-server").is_dir():
        (HOME / "package.json").write_text("{}")
        subprocess.run(
            ["npm", "install", "--silent", "--ignore-scripts", *PACKAGES], cwd=HOME, check=True
        )
    shutil.copy(Path(__file__).with_name("clients.mjs"), HOME)


@contextmanager
def reference():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["node", "node_modules/@y/websocket-server/src/server.js"]
    env = os.environ | {"HOST": "127.0.0.1", "PORT": str(port)}
    process = subprocess.Popen(
        command, cwd=HOME, env=env, stdout=subprocess.PIPE, start_new_session=True
    )
    try:
        process.stdout.readline()
        # `node` from PyPI is a Python script that starts the real one.
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        yield int(children[0]) if children else process.pid, f"ws://127.0.0.1:{port}/room"
    finally:
        os.killpg(process.pid, 15)
        process.wait()


def usage(pid):
    """CPU seconds so far, and resident megabytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return cpu, int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def load(pid, seconds, **target):
    settings = json.dumps(LOAD | {"seconds": seconds, "cookie": ""} | target)
    command = ["node", "clients.mjs", settings]
    with subprocess.Popen(
        command, cwd=HOME, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as node:
        if (line := node.stderr.readline()) != "editing\n":
            sys.exit(line + node.stderr.read())
        samples = [usage(pid)]
        for _ in range(10):
            time.sleep(seconds / 10)
            samples.append(usage(pid))
        result = json.loads(node.communicate()[0])
    cpu = (samples[-1][0] - samples[0][0]) / seconds * 100
    return result | {"cpu": cpu, "memory": [round(x[1], 1) for x in samples]}


def linework(root, seconds):
    scene = scene_text(*(rectangle(f"e{n}", n % 40 * 150, n // 40 * 100) for n in range(1000)))
    file = make_project(root, {"big.excalidraw": scene}) / "big.excalidraw"
    with EditServer(root) as server:
        person = server.person()
        with person.join(file.name) as peer:
            (HOME / "seed").write_bytes(peer.doc.get_update())
        cookie = "; ".join(f"{name}={value}" for name, value in person.cookies.items())
        url = f"{server.url.replace('http', 'ws')}/ws/rooms/{peer.epoch}"
        url += f"?key={person.headers['X-Linework-Key']}"
        result = load(server.process.pid, seconds, url=url, cookie=cookie)
    places = sorted(f"{key} {element['x']}" for key, element in elements_in(file).items())
    on_disk = hashlib.sha256("\n".join(places).encode()).hexdigest()
    return result | {"states": {*result["states"], on_disk}}


def show(name, result):
    figures = "  ".join(f"{key} {result[key]:6.1f} ms" for key in ("p50", "p95", "p99"))
    converged = "converged" if len(result["states"]) == 1 else "DIVERGED"
    counts = f"{result['edits']} edits, {result['arrivals']} arrivals"
    print(f"{name:10} {figures}  CPU {result['cpu']:3.0f}%  {counts}  {converged}", flush=True)
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--soak", type=int, default=0, help="then run Linework alone for this long")
    options = parser.parse_args()
    install()
    ours, theirs = [], []
    for _ in range(options.rounds):
        with tempfile.TemporaryDirectory() as root:
            ours.append(show("Linework", linework(root, options.seconds)))
        with reference() as (pid, url):
            theirs.append(show("reference", load(pid, options.seconds, url=url, seed="seed")))
    p95, peer = (median(x["p95"] for x in results) for results in (ours, theirs))
    print(f"median p95: {p95:.1f} ms, {p95 / peer:.2f} times the reference's")
    if options.soak:
        with tempfile.TemporaryDirectory() as root:
            ours.append(show("soak", linework(root, options.soak)))
        print("resident MB, at each tenth of it:", *ours[-1]["memory"])
    sys.exit(not (all(len(x["states"]) == 1 for x in ours) and p95 < 50 and p95 <= peer / 2))


if __name__ == "__main__":
    main()
