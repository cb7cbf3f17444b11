"""The main flows in Firefox."""

import os
import re
import shutil

import pytest
from websockets.sync.client import connect

from tests.browser.conversation.conftest import anna, boris, direct, room
from tests.browser.conversation.test_scrolling import WALK
from tests.browser.firefox import Firefox
from tests.fixtures.install import Process
from tests.fixtures.waiting import wait_until

__all__ = ["anna", "boris", "direct", "room"]

LISTENING = re.compile(r"(ws://127\S+)\n")


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", 0]
    process = Process(command, os.environ | {"HOME": str(tmp_path)}, tmp_path)
    try:
        process.wait_for(lambda: LISTENING.search(process.err))
        address = LISTENING.search(process.err)[1]
        with connect(f"{address}/session", proxy=None) as socket:
            browser = Firefox(socket)
            yield browser
            assert not browser.errors
    finally:
        process.kill_all()


def test_the_main_flows(firefox, server, anna, boris, room, direct):
    anna.set_password("high tide at six")
    anna.save()
    room.fill(400)
    firefox.open(f"{server.url}/chats/{room.id}")
    firefox.click("[name=username]")
    firefox.type("anna")
    firefox.click("[name=password]")
    firefox.type("high tide at six\n")

    talk(firefox, anna, boris, room)
    answer_in_a_thread(firefox, room)
    scroll_switch_and_go_back(firefox, direct)
    schedule_and_search(firefox)


def message(seq):
    return f'.message[data-seq="{seq}"]'


def talk(firefox, anna, boris, room):
    firefox.see(f"[data-live=online] {message(400)}")
    firefox.type("**Which** berth?\n")
    firefox.see(f"{message(401)} .message-body strong", "Which")
    firefox.see(message(room.say(boris, "Let me see")))
    wait_until(lambda: room.standing(anna).unread == 0)
    firefox.point_at(message(401))
    firefox.click("[title='More actions']")
    firefox.click("[role=menuitem]", "Edit")
    firefox.type(" Four?\n")
    firefox.see(message(401), "Four? (edited)")
    firefox.point_at(message(402))
    firefox.click(f"{message(402)} .message-toolbar button", "👍")
    firefox.see(".reaction", "👍 1")


def answer_in_a_thread(firefox, room):
    firefox.click(f"{message(402)} .to-thread")
    firefox.see(f".thread {message(402)}")
    firefox.type("In the thread\n")
    firefox.see(".thread-link", "1 reply")
    firefox.open(firefox.evaluate("location.href"))
    firefox.see(f".thread {message(403)}", "In the thread")
    firefox.click(".close-panel")
    assert room.texts()[-1] == "In the thread"


def scroll_switch_and_go_back(firefox, direct):
    report = firefox.evaluate(f"({WALK})(true)")
    assert (report["inOrder"], report["seen"], report["moved"] <= 1) == (True, 402, True)
    firefox.evaluate(f"document.querySelector('{message(50)}').scrollIntoView({{block: 'center'}})")
    firefox.click("#composer-text")
    firefox.type("Later")
    place = firefox.see(message(50))
    firefox.click(f"#sidebar a[href='/chats/{direct.id}']")
    firefox.see("h1", "Boris Lind")
    firefox.evaluate("history.back()")
    firefox.see("#composer-text", "Later")
    assert firefox.see(message(50)) == pytest.approx(place, abs=1)


def schedule_and_search(firefox):
    firefox.click("#send-later")
    firefox.click("[role=menuitem]", "In an hour")
    firefox.see("#scheduled-here")
    firefox.click("#sidebar a", "Scheduled")
    firefox.see("#upcoming .message-body", "Later")
    firefox.click("#sidebar a", "Search")
    firefox.see("#search-form input:focus")
    firefox.type('"message 210"\n')
    firefox.click(".hit-place")
    firefox.see(f"#timeline {message(210)}")
