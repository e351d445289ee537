"""Drives a headless Chromium over its debugging pipe. It opens local files only, and has no network."""

import base64
import json
import os
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

FLAGS = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--no-first-run", "--host-resolver-rules=MAP * ~NOTFOUND"]
# Chromium reads commands from descriptor 3 and answers on 4.
ON_ITS_PIPE = 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null'
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


class Screen(NamedTuple):
    width: int
    height: int
    mobile: bool


DESKTOP = Screen(1280, 800, mobile=False)
PHONE = Screen(390, 740, mobile=True)


class Browser:
    def __init__(self, profile: Path) -> None:
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(["sh", "-c", ON_ITS_PIPE, "sh", *FLAGS, *sandbox, f"--user-data-dir={profile}"],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread = b""
        self.calls = 0
        self.events: list[Any] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ["Page", "Runtime", "Log"]:
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.communicate()

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            if not more:
                raise RuntimeError("Chromium has stopped, or is not on the PATH")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(text))
        return self.events[-1]

    def call(self, method: str, **params: object) -> Any:
        assert self.process.stdin
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (answer := self.receive()).get("id") != self.calls:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def open(self, page: Path, screen: Screen) -> None:
        self.call("Emulation.setDeviceMetricsOverride", deviceScaleFactor=1, **screen._asdict())
        self.events.clear()
        self.call("Page.navigate", url=page.resolve().as_uri())
        while not any(event.get("method") == "Page.loadEventFired" for event in self.events):
            self.receive()

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def texts(self, selector: str) -> list[str]:
        """The text of each visible element that the selector finds."""
        return list(self.evaluate(f"{visible(selector)}.map(each => each.textContent)"))

    def click(self, selector: str, start: str, nth: int = 0) -> None:
        """Clicks with the mouse near the left end of the nth such element whose text starts so."""
        x, y = self.evaluate(f"""{{
            const it = {visible(selector)}.filter(each => each.textContent.startsWith({json.dumps(start)}))[{nth}];
            it.scrollIntoView({{block: "center"}});
            const box = it.getClientRects()[0];
            [box.x + 3, box.y + 7]
        }}""")
        for kind in ["mousePressed", "mouseReleased"]:
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=KEY_CODES[key],
                      text="\r" if key == "Enter" else "")
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=KEY_CODES[key])

    def sees(self, selector: str) -> bool:
        """Whether the start of the first such element is on the screen, with nothing over it."""
        return bool(self.evaluate(f"""{{
            const it = {visible(selector)}[0];
            const box = it?.getClientRects()[0];
            box && it.contains(document.elementFromPoint(box.x + 3, box.y + 7))
        }}"""))

    def complaints(self) -> list[Any]:
        """The exceptions and refused loads since the page was opened."""
        return [event for event in self.events if event.get("method") in ["Runtime.exceptionThrown", "Log.entryAdded"]]

    def screenshot(self, image: Path) -> None:
        image.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))


def visible(selector: str) -> str:
    # Some versions of Chromium call the contents of a closed <details> visible.
    shown = "each.checkVisibility() && !each.closest('details:not([open]) > :not(summary)')"
    return f"[...document.querySelectorAll({json.dumps(selector)})].filter(each => {shown})"
