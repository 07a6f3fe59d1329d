"""Importing a photo through the edit server."""

import pytest
from support.editing import elements_in, eventually, make_project
from support.photos import ADDITION, READING, photo
from support.scripted_model import silence


@pytest.fixture(scope="module")
def server(model, serve):
    return serve({"index.md": "# Home\n", "taken.diagram.yaml": "nodes: [a]\n"}, env=model.env)


def start(person, drawing, content=None, **query):
    query["drawing"] = drawing
    return person.post("/api/photos", params=query, content=content or photo()).json()


def ended(person):
    return eventually(
        lambda: not (run := person.get("/api/photos").json()["runs"][-1])["running"] and run
    )


def test_a_run_is_saved_and_shown_to_its_author_alone(server, model):
    ada, bo = server.person(), server.person("Bo", "editor")
    model.script(READING, ADDITION, "OK")
    start(ada, "boards/plan")
    run = ended(ada)
    assert (run["drawing"], run["confirmed"], run["stop"]) == ("boards/plan.excalidraw", True, None)
    assert "done" in elements_in(server.docs / run["drawing"])
    path = f"/api/photos/{run['id']}"
    answer = ada.get(f"{path}/02-read-answer.txt")
    assert (answer.text, answer.headers["content-type"]) == (READING, "text/plain; charset=utf-8")
    assert ada.get(f"{path}/other.txt").status_code == 404
    assert bo.get(f"{path}/01-prepare.jpg").status_code == 404
    assert bo.get("/api/photos").json()["runs"] == []


@pytest.mark.parametrize(
    ("drawing", "code"), [("taken", "already_exists"), ("../outside", "invalid_arguments")]
)
def test_a_bad_name_is_refused_before_the_model_is_asked(server, model, drawing, code):
    model.script()
    assert start(server.person(), drawing, form="diagram")["error"]["code"] == code
    assert model.requests == []


def test_a_file_that_is_no_image(server):
    start(ada := server.person(), "nothing", b"Dear diary")
    run = ended(ada)
    assert (run["drawing"], run["stop"]["code"]) == (None, "not_an_image")


def test_cancelling_saves_the_best_result_beside_a_newcomer(server, model):
    model.script(READING, silence())
    run = start(ada := server.person(), "race", form="diagram")["run"]
    eventually(lambda: len(model.requests) == 2)
    make_project(server.root, {"race.diagram.yaml": "nodes: [mine]\n"})
    for _ in range(2):
        ada.post(f"/api/photos/{run['id']}/cancel")
    run = ended(ada)
    assert (run["drawing"], run["stop"]["code"]) == ("race-2.diagram.yaml", "cancelled")
    assert "idea -> draft" in (server.docs / run["drawing"]).read_text()
    assert "mine" in (server.docs / "race.diagram.yaml").read_text()


def test_stopping_the_server_saves_the_best_result(server, model):
    model.script(READING, silence())
    start(server.person(), "stopped")
    eventually(lambda: len(model.requests) == 2)
    server.restart()
    assert "idea" in elements_in(server.docs / "stopped.excalidraw")
