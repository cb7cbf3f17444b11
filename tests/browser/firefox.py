"""Firefox as it is installed, over WebDriver BiDi. Playwright drives only a build of its own."""

import json
from itertools import count

from tests.fixtures.waiting import wait_until

ENTER = "\ue007"


class Firefox:
    def __init__(self, socket):
        self.errors = []
        self._socket = socket
        self._ids = count(1)
        self.command("session.new", capabilities={})
        self.command("session.subscribe", events=["log.entryAdded"])
        self._tab = self.command("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 800}
        self.command("browsingContext.setViewport", context=self._tab, viewport=size)

    def command(self, method, **params):
        own = next(self._ids)
        self._socket.send(json.dumps({"id": own, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=90))).get("id") != own:
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.command("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        wrapped = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self._tab}
        reply = self.command(
            "script.evaluate", expression=wrapped, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def see(self, selector, text=""):
        """Waits for it to be on screen with nothing over it, and gives its middle."""
        middle = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter((one) => (one.value || one.textContent).includes({json.dumps(text)}))
            .map((one) => [one, one.getBoundingClientRect()])
            .map(([one, box]) => [one, box.x + box.width / 2 | 0, box.y + box.height / 2 | 0])
            .find(([one, x, y]) => one.contains(document.elementFromPoint(x, y)))?.slice(1)"""
        return wait_until(lambda: self.evaluate(middle), what=f"{selector} {text}")

    def point_at(self, selector, text=""):
        x, y = self.see(selector, text)
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}])

    def click(self, selector, text=""):
        self.point_at(selector, text)
        self._perform("pointer", [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")])

    def type(self, text):
        keys = text.replace("\n", ENTER)
        self._perform(
            "key", [{"type": f"key{way}", "value": key} for key in keys for way in ("Down", "Up")]
        )

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.command("input.performActions", context=self._tab, actions=[source])
