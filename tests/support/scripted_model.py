"""An OpenAI-compatible chat server on loopback that gives the replies a test has written."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

KEY = "key-of-the-scripted-model"


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments: a dict, or text to be sent as it is."""
    finish: str | None = None
    """`length` says that the reply was cut short."""
    status: int = 200
    """With any other, `text` is the error's message."""
    raw: str | None = None
    """The whole body, in place of a well-formed one."""
    gate: threading.Event | None = None
    """The reply waits for it: when streamed, after its text."""


def call(name, /, **arguments):
    return Reply(calls=[(name, arguments)])


def overflow():
    """What llama.cpp's server answers to a request that is longer than its context."""
    error = {"code": 400, "message": "request exceeds the available context size"}
    return Reply(
        status=400, raw=json.dumps({"error": error | {"type": "exceed_context_size_error"}})
    )


def silence():
    return Reply(gate=threading.Event())


class ScriptedModel:
    """A context manager. A reply is text, a `Reply`, or a function from the request to either.

    The client repeats a request once after a timeout, a 429 or a 5xx, so script those twice.
    """

    def __init__(self, *replies):
        self.replies, self.requests, self.headers, self._gates = list(replies), [], [], []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.script = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.env = {
            "LINEWORK_MODEL": "scripted",
            "LINEWORK_MODEL_URL": self.url,
            "LINEWORK_MODEL_KEY": KEY,
        }

    def script(self, *replies):
        """Start afresh."""
        self.replies, self.requests, self.headers = list(replies), [], []

    def heard(self, request=-1):
        """All the text in a request's messages."""
        return "\n".join(part["text"] for part in self._parts(request) if "text" in part)

    def images(self, request=-1):
        """The data URLs in a request's messages."""
        return [part["image_url"]["url"] for part in self._parts(request) if "image_url" in part]

    def _parts(self, request):
        for message in self.requests[request]["messages"]:
            content = message.get("content") or []
            yield from [{"text": content}] if isinstance(content, str) else content

    def answer(self, request, headers):
        self.requests.append(request)
        self.headers.append(headers)
        reply = self.replies.pop(0) if self.replies else Reply("The script is over.", status=400)
        reply = reply(request) if callable(reply) else reply
        reply = Reply(reply) if isinstance(reply, str) else reply
        self._gates += filter(None, [reply.gate])
        return reply

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        for gate in self._gates:
            gate.set()
        self._server.shutdown()
        self._server.server_close()


_numbers = count(1)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.script.answer(request, self.headers)
        streamed = request.get("stream") and reply.status == 200
        with suppress(ConnectionError):  # the client has stopped listening
            self.send_response(reply.status)
            self.send_header(
                "Content-Type", "text/event-stream" if streamed else "application/json"
            )
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            for piece in _body(reply, streamed):
                self.wfile.write(piece.encode())

    def log_message(self, *_):
        pass


def _body(reply, streamed):
    def completion(kind, **choice):
        about = {"id": "reply", "object": kind, "created": 1, "model": "scripted"}
        return json.dumps(about | {"choices": [{"index": 0, **choice}]})

    def chunk(finish=None, **delta):
        return f"data: {completion('chat.completion.chunk', delta=delta, finish_reason=finish)}\n\n"

    calls = [
        {
            "index": index,
            "id": f"call{next(_numbers)}",
            "type": "function",
            "function": {"name": name, "arguments": x if isinstance(x, str) else json.dumps(x)},
        }
        for index, (name, x) in enumerate(reply.calls)
    ]
    finish = reply.finish or ("tool_calls" if calls else "stop")
    if streamed:
        for start in range(0, len(reply.text), 8):
            yield chunk(role="assistant", content=reply.text[start : start + 8])
    if reply.gate:
        reply.gate.wait()
    if reply.raw is not None:
        yield reply.raw
    elif reply.status != 200:
        yield json.dumps({"error": {"message": reply.text}})
    elif streamed:
        yield from (chunk(tool_calls=[each]) for each in calls)
        yield chunk(finish) + "data: [DONE]\n\n"
    else:
        message = {"role": "assistant", "content": reply.text or None, "tool_calls": calls or None}
        yield completion("chat.completion", message=message, finish_reason=finish)
