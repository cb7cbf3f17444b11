"""Presses every control twice, and then repeats its request as after a lost reply."""

import re
from collections import Counter
from importlib import import_module
from pkgutil import iter_modules
from urllib.parse import urlsplit

import pytest
from django.conf import settings

from tests.browser import presses
from tests.browser.presses.scene import Scene
from tests.browser.presses.table import CONTROLS, NOT_CONTROLS

for module in iter_modules(presses.__path__):
    if module.name.startswith("of_"):
        import_module(f"{presses.__name__}.{module.name}")

FORM = re.compile(r"""<form[^>]*\smethod=["']?post""", re.IGNORECASE)
CALL = re.compile(r"""\bapi\s*(?:\.(?:post|put|patch|delete)\b|\[)(?:\(\s*[`"]([^`"]*))?""")
HARMLESS = ("/read", "/typing", "/preview")  # As in static/js/presses.js.
REPEATED_HEADERS = {"content-type", "x-csrftoken", "idempotency-key"}


def sources(pattern):
    for path in sorted(settings.BASE_DIR.glob(pattern)):
        yield path.relative_to(settings.BASE_DIR).as_posix(), path.read_text()


def is_write(request):
    if (request.post_data or "").startswith('{"time_zone":'):  # A new account's first page.
        return False
    return request.method != "GET" and not urlsplit(request.url).path.endswith(HARMLESS)


def test_the_table_misses_no_control():
    found = Counter(
        {name: len(FORM.findall(text)) for name, text in sources("templates/**/*.html")}
    )
    for name, text in sources("static/js/**/*.js"):
        found[name] = sum(not path.endswith(HARMLESS) for path in CALL.findall(text))
    listed = Counter(one.source for one in CONTROLS if not one.again)
    listed.update({name: len(reasons) for name, reasons in NOT_CONTROLS.items()})
    assert dict(found - listed) == {}, "These need rows: see tests/browser/presses/table.py"
    assert dict(listed - found) == {}, "These have more rows than controls"


def test_no_script_writes_past_the_api_module():
    own_requests = re.compile(r"XMLHttpRequest|sendBeacon|\bmethod: [\"'`](?!HEAD)")
    senders = [name for name, text in sources("static/js/**/*.js") if own_requests.search(text)]
    assert senders == ["static/js/api.js"]


@pytest.mark.parametrize("control", CONTROLS, ids=lambda control: control.reach.__name__)
def test_pressed_twice_it_acts_once(control, open_page, commands):
    target = control.reach(Scene(open_page, commands))
    page, writes, loads = target.page, [], []
    target.hover()
    page.wait_for_load_state()
    page.on("load", lambda _page: loads.append(True))
    page.on("request", lambda request: is_write(request) and writes.append(request))
    with page.expect_response(lambda response: is_write(response.request)) as answered:
        target.dblclick()
    first = answered.value
    assert first.status < 400
    if first.request.is_navigation_request():
        if not loads:
            page.wait_for_event("load")
    else:
        first.finished()
        trace = f"trace {first.request.method} /{first.url.split('/', 3)[3]}"
        stack = page.evaluate("name => sessionStorage.getItem(name)", trace)
        assert control.source.removeprefix("static") in stack
        click_again_late(page)
    assert [request.url for request in writes] == [first.url]
    expect_repetition_to_do_nothing(page, first)


def identity(reply):
    """Of the message, or the scheduled one, that the reply holds."""
    made = reply.get("message") or reply.get("delayed") or reply
    return made.get("id") or made["seq"]


def click_again_late(page):
    """The second click of a slow double click, on whatever is under the pointer by then."""
    page.evaluate("new Promise(requestAnimationFrame)")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.evaluate("new Promise(requestAnimationFrame)")


def expect_repetition_to_do_nothing(page, first):
    request = first.request
    headers = {name: value for name, value in request.headers.items() if name in REPEATED_HEADERS}
    second = page.request.fetch(
        request.url,
        method=request.method,
        headers=headers,
        data=request.post_data_buffer,
        max_redirects=0,
    )
    assert second.status == first.status
    if '"client_id"' in (request.post_data or ""):
        assert identity(second.json()) == identity(first.json())
    else:
        assert second.headers.get("idempotent-replayed") == "true"
