"""Find and start Chromium: the one in $CHROMIUM or on PATH, or else Playwright's own."""

import os
import shutil

# The headless shell opens no browser window for a page, which saves a quarter of the CPU time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
DISABLED_FEATURES = [
    # Each new window would load two pages for its address bar, at thrice the cost of its own.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # These make each navigation dearer.
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's own, of which it needs these.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
]
FLAGS = [
    f"--disable-features={','.join(DISABLED_FEATURES)}",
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
