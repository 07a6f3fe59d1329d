"""Drives a stock Firefox over WebDriver BiDi, since Playwright needs a build of its own.

Where Xvfb and xdotool are installed, Firefox gets a real display. `Desktop` can then answer its
file picker, and drag a file onto it from another program.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from support.editing import eventually
from websockets.sync.client import connect

PATIENCE = 60
KEYS = {
    "Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008", "Control": "\ue009", "Escape": "\ue00c",
    "End": "\ue010", "ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014",
    "ArrowDown": "\ue015", "Delete": "\ue017",
}  # fmt: skip
PREFERENCES = {
    "network.dns.disabled": True,  # so it can reach loopback and files, and nothing else
    "app.normandy.enabled": False,
    "network.proxy.type": 0,
    "remote.bidi.dismiss_file_pickers.enabled": False,
    "browser.disable_pickers_background_tabs": False,  # no window manager makes the tab active
    "ui.prefersReducedMotion": 1,
    "widget.use-xdg-desktop-portal.file-picker": 0,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
_NAMED = """(name) => [...document.querySelectorAll("button, a, [role^=menuitem], [role=radio]")]
  .findLast((each) => (each.ariaLabel ?? each.textContent).trim().startsWith(name))"""
_CENTRE = """(element) => {
  if (!element || element.disabled) return null;
  const { x, y, width, height } = element.getBoundingClientRect();
  return width ? [x + width / 2, y + height / 2] : null;
}"""


def find():
    """The one in $FIREFOX or on PATH."""
    return os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def launch(profile):
    """Gives a `Tab`. `profile` is an empty folder."""
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    with ExitStack() as stack:
        desktop, environment = None, os.environ | {"HOME": str(profile), "MOZ_HEADLESS": "1"}
        if shutil.which("Xvfb") and shutil.which("xdotool"):
            screen = "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1500x900x24"
            display = stack.enter_context(_running(*screen, stdout=subprocess.PIPE))
            del environment["MOZ_HEADLESS"]
            environment |= {"DISPLAY": f":{display.stdout.readline().strip()}"}
            environment |= {"GDK_BACKEND": "x11", "MOZ_ENABLE_WAYLAND": "0", "NO_AT_BRIDGE": "1"}
            desktop = Desktop(environment)
        log = stack.enter_context((profile / "log").open("w"))
        flags = "--no-remote", "--remote-debugging-port=0", "--width=1280", "--height=880"
        command = find(), "--profile", profile, *flags, "about:blank"
        stack.enter_context(_running(*command, env=environment, stdout=log, stderr=log))
        address = eventually(
            lambda: re.search(r"ws://\S+", (profile / "log").read_text()), PATIENCE
        )
        socket = stack.enter_context(connect(f"{address[0]}/session", max_size=None, proxy=None))
        yield Tab(socket, desktop)


class Tab:
    """Notes every uncaught error of its page in `complaints`."""

    def __init__(self, socket, desktop):
        self.socket, self.desktop, self.complaints, self._ids = socket, desktop, [], count()
        # A file picker is left to open, as it would for a person.
        prompts = {"unhandledPromptBehavior": {"file": "ignore", "beforeUnload": "accept"}}
        self.send("session.new", capabilities={"alwaysMatch": prompts})
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]
        self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.context])

    def send(self, method, **params):
        self.socket.send(
            json.dumps({"id": (key := next(self._ids)), "method": method, "params": params})
        )
        while (message := json.loads(self.socket.recv(PATIENCE))).get("id") != key:
            entry = message.get("params", {})
            if entry.get("type") == "javascript" and entry["level"] == "error":
                self.complaints.append(entry["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="interactive")

    def evaluate(self, expression):
        """Its value, as JSON carries it. A promise is awaited."""
        wrapped = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self.context}
        answer = self.send("script.evaluate", expression=wrapped, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def until(self, expression):
        return eventually(lambda: self.evaluate(expression), PATIENCE)

    def sees(self, text):
        self.until(f"document.body?.innerText.includes({json.dumps(text)})")

    def screenshot(self):
        """A PNG, in base64."""
        return self.send("browsingContext.captureScreenshot", context=self.context)["data"]

    def centre(self, selector):
        return self.until(f"({_CENTRE})(document.querySelector({json.dumps(selector)}))")

    def press(self, name):
        """Clicks the last button, link or menu item whose name starts with this."""
        self.stroke(self.until(f"({_CENTRE})(({_NAMED})({json.dumps(name)}))"))

    def click(self, selector):
        self.stroke(self.centre(selector))

    def stroke(self, *points):
        """Presses the mouse at the first point and lets go at the last. One point is a click."""
        first, *others = ({"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *(each | {"duration": 60} for each in others), up])

    def wheel(self, x, y, down):
        self._act("wheel", [{"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": down}])

    def keys(self, *chords):
        """Each such as `a`, `Enter` or `Control+z`."""
        actions = []
        for chord in chords:
            held = [KEYS.get(key, key) for key in (chord.split("+") if chord[1:] else [chord])]
            actions += [{"type": "keyDown", "value": key} for key in held]
            actions += [{"type": "keyUp", "value": key} for key in reversed(held)]
        self._act("key", actions)

    def type(self, text):
        self.keys(*("Enter" if letter == "\n" else letter for letter in text))

    def _act(self, kind, actions):
        sources = [{"type": kind, "id": kind, "actions": actions}]
        self.send("input.performActions", context=self.context, actions=sources)

    def drop(self, path, x, y):
        """Drags a file from another program to this point of the page. Requires a desktop."""
        left, top = self.evaluate("[mozInnerScreenX, mozInnerScreenY]")
        self.desktop.drag(path, round(left + x), round(top + y))


class Desktop:
    """The mouse and keyboard of the display that was started for this Firefox."""

    def __init__(self, environment):
        self.environment = environment

    def _xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(
            command,
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
            timeout=PATIENCE,
        )
        return done.stdout.strip()

    def _window(self, title):
        return self._xdotool("search", "--onlyvisible", "--name", title)

    def pick(self, path):
        """Chooses a file in the picker that Firefox is opening."""
        # The picker completes a path while it is typed, which garbles a long one.
        shutil.copy(path, self.environment["HOME"])
        picker = eventually(lambda: self._window("^File Upload"), PATIENCE)

        def is_answered():
            self._xdotool("windowfocus", "--sync", picker, "key", "ctrl+l", "ctrl+a")
            self._xdotool("sleep", 0.3, "type", "--delay", 60, f"~/{path.name}")
            self._xdotool("sleep", 0.5, "key", "Return", "sleep", 0.5)
            return not self._window("^File Upload")

        eventually(is_answered, PATIENCE)

    def drag(self, path, x, y):
        program = sys.executable, Path(__file__).with_name("drag_source.py"), path.as_uri()
        with _running(*program, env=self.environment, stdout=subprocess.PIPE) as source:
            window = eventually(lambda: self._window("^Drag source$"), PATIENCE)
            self._xdotool("mousemove", "--window", window, 40, 40, "sleep", 0.2, "mousedown", 1)
            self._xdotool("mousemove", "--window", window, 10, 70)
            assert source.stdout.readline() == "dragging\n"
            for step in range(6, -1, -1):
                self._xdotool("mousemove", x + 3 * step, y, "sleep", 0.15)
            self._xdotool("mouseup", 1)
            assert source.stdout.readline() == "dropped\n"
