"""A Chromium window that is logged in, and times what it paints."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from django.test import Client
from playwright.sync_api import Browser, sync_playwright

from chat.models import User
from tests.fixtures.browser import CHROME_FLAGS

# `painted` resolves with the time from the last click, or from the start of the navigation, to the
# end of the first frame that has the chat's messages on screen. It looks from inside the page,
# so that a switch and a load are timed alike and without the driver's own delay.
STOPWATCH = """
const isShown = (path) => document.querySelector(
    `#timeline a.message-time[href^="${path}?"]`);
const time = async (path, since) => {
    do await new Promise(requestAnimationFrame); while (!isShown(path));
    const { port1, port2 } = new MessageChannel();
    await new Promise((done) => { port1.onmessage = done; port2.postMessage(0); });
    port1.close();
    return performance.now() - since;
};
window.painted = time(location.pathname, 0);
addEventListener("click", ({ target, timeStamp }) => {
    window.painted = time(target.closest("a").pathname, timeStamp);
}, true);
"""
MIDDLE_OF_LINK = """(id) => {
    const link = document.querySelector(`#sidebar a[href="/chats/${id}"]`);
    link.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = link.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
# Nobody clicks on before they have looked, and a view's side requests end meanwhile.
LOOKING_MS = 150


@contextmanager
def chromium() -> Iterator[Browser]:
    names = os.environ.get("TIDECHAT_CHROME"), "chromium", "google-chrome"
    path = next(filter(None, (name and shutil.which(name) for name in names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROME_FLAGS)


def login_cookies(user: User) -> dict[str, str]:
    client = Client()
    client.force_login(user)
    return {name: cookie.value for name, cookie in client.cookies.items()}


class Window:
    def __init__(self, browser: Browser, port: int, cookies: dict[str, str]) -> None:
        url = f"http://127.0.0.1:{port}"
        context = browser.new_context(base_url=url, viewport={"width": 1280, "height": 800})
        context.add_cookies([{"name": k, "value": v, "url": url} for k, v in cookies.items()])
        self.page = context.new_page()
        self.page.add_init_script(STOPWATCH)

    def load(self, chat_id: int) -> float:
        """Milliseconds, as a reload or a link from outside takes."""
        self.page.goto(f"/chats/{chat_id}", wait_until="commit")
        taken: float = self.page.evaluate("window.painted")
        self.page.wait_for_load_state("networkidle")
        return taken

    def switch(self, chat_id: int, looking_ms: int = LOOKING_MS) -> float:
        """Milliseconds from a click in the sidebar."""
        x, y = self.page.evaluate(MIDDLE_OF_LINK, chat_id)
        self.page.mouse.move(x, y)
        self.page.wait_for_timeout(looking_ms)
        self.page.mouse.click(x, y)
        taken: float = self.page.evaluate("window.painted")
        return taken

    def transferred(self) -> int:
        """Bytes since the last load began, headers included."""
        size: int = self.page.evaluate(
            "performance.getEntries().reduce((n, e) => n + (e.transferSize ?? 0), 0)"
        )
        return size

    def held(self) -> tuple[int, int]:
        """The heap's bytes and the DOM's nodes, detached ones too, after collecting garbage."""
        self.page.wait_for_timeout(1000)
        chrome = self.page.context.new_cdp_session(self.page)
        for _round in range(3):
            chrome.send("HeapProfiler.collectGarbage")
        heap = chrome.send("Runtime.getHeapUsage")["usedSize"]
        return heap, chrome.send("Memory.getDOMCounters")["nodes"]
