import asyncio
import socket

import pytest
from pydantic_ai import Agent
from support.scripted_model import KEY, Reply, silence

from linework.agents.model import configured_model, explain_failure
from linework.workspace.refusals import Refusal


@pytest.fixture
def model(local_model):
    return local_model


def ask(streamed=False):
    """The model's words, or why there are none."""

    async def run():
        choice = configured_model("This")
        agent = Agent(choice.connect(), model_settings=choice.settings)
        if not streamed:
            return (await agent.run("Hello")).output
        async with agent.run_stream("Hello") as result:
            return await result.get_output()

    try:
        return asyncio.run(run())
    except Refusal as refusal:
        return refusal
    except Exception as error:
        return explain_failure(error) or error


def test_another_providers_key_never_goes_to_a_compatible_server(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another")
    model.script("One", "Two")
    assert ask() == "One"
    monkeypatch.delenv("LINEWORK_MODEL_KEY")
    assert ask() == "Two"
    assert [each["Authorization"] for each in model.headers] == [f"Bearer {KEY}", "Bearer none"]


def test_a_providers_model_takes_that_providers_key(model, monkeypatch):
    monkeypatch.delenv("LINEWORK_MODEL_URL")
    monkeypatch.setenv("LINEWORK_MODEL", "openai-chat:scripted")
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    monkeypatch.setenv("OPENAI_API_KEY", "the-providers")
    model.script("Hello")
    assert (ask(), model.headers[0]["Authorization"]) == ("Hello", "Bearer the-providers")


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (Reply("Slow down", status=429), "model_rate_limit"),
        (Reply(f"{KEY} is wrong", status=401), "model_key"),
        (Reply("Out of order", status=500), "model_failed"),
        (Reply(raw="data: {not JSON\n\n"), "model_bad_reply"),
        (Reply(raw="<html>A login page</html>"), "model_bad_reply"),
        (silence(), "model_timeout"),
    ],
)
def test_failures_are_explained_without_the_key(model, monkeypatch, reply, code, streamed):
    if reply.gate:
        reply.gate.clear()
        monkeypatch.setenv("LINEWORK_MODEL_TIMEOUT", "0.2")
    model.script(*[reply] * 4)
    refusal = ask(streamed)
    assert refusal.code == code
    assert KEY not in str(refusal.to_json())


def test_a_server_that_is_not_running(model, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("LINEWORK_MODEL_URL", f"http://127.0.0.1:{unused.getsockname()[1]}")
        assert ask().code == "model_unreachable"


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"": " "}, "no_model", "set LINEWORK_MODEL"),
        ({"_URL": ""}, "bad_model", "names no provider"),
        ({"_URL": "localhost/v1"}, "bad_model", "http://"),
        ({"_TIMEOUT": "soon"}, "bad_model", "seconds"),
        ({"": "nobody:model", "_URL": ""}, "bad_model", "Unknown model"),
    ],
)
def test_wrong_settings_send_nothing(model, monkeypatch, changes, code, words):
    for ending, value in changes.items():
        monkeypatch.setenv(f"LINEWORK_MODEL{ending}", value)
    refusal = ask()
    assert (refusal.code, model.requests) == (code, [])
    assert words in refusal.message
