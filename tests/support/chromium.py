"""Find and start Chromium: the one in $CHROMIUM or on PATH, or else Playwright's own."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    # Grey, unhinted text, so that the machine's font settings matter less.
    "--disable-lcd-text",
    "--font-render-hinting=none",
    "--enable-features=WebMCP",
]


def find():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(), args=FLAGS)
