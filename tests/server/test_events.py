"""The library follows the files."""

import json
import shutil

from support.editing import (
    EditServer,
    make_project,
)


def test_events_tell_of_files_that_come_and_go(serve):
    server = serve({})

    def heard(check):
        return next(x for x in map(json.loads, iter(lambda: events.recv(20), None)) if check(x))

    with server.person().socket("/ws/events") as events:
        (server.docs / "new").mkdir()
        (server.docs / "new/a.mmd").write_text("graph LR\na --> b\n")
        heard(lambda event: "new/a.mmd" in [x["id"] for x in event.get("changed", ())])
        shutil.move(server.docs / "new", server.root / "away")
        heard(lambda event: "new/a.mmd" in event.get("removed", ()))


def test_the_docs_folder_can_go_and_come_back(tmp_path):
    docs = make_project(tmp_path, {"a.mmd": "graph LR\n  a\n"})
    with EditServer(tmp_path) as server, server.person().socket("/ws/events") as events:

        def hear_of(name):
            make_project(tmp_path, {name: "graph LR\n  b\n"})
            while name not in events.recv(timeout=20):
                pass

        hear_of("before.mmd")
        shutil.rmtree(docs)
        while '"removed": []' in events.recv(timeout=20):
            pass
        hear_of("with.mmd")
        hear_of("after.mmd")
