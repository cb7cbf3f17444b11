"""People who keep working on a running site, and the check that none of it was lost."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.fixtures.waiting import wait_until
from tests.ops.fault_clients import Reader, Writer

PASSWORD = "a long enough password"


def sign_up(url, username):
    account = {"username": username, "password": PASSWORD}
    return httpx.post(f"{url}/api/v1/users", json=account, trust_env=False, timeout=60).json()[
        "token"
    ]


@contextmanager
def traffic(process, seed):
    """Gives a function that waits until everybody has done some more steps."""
    tokens = {name: sign_up(process.url, name) for name in ("anna", "boris", "carla")}
    writers = [Writer(process.url, token, f"{name}{seed}") for name, token in tokens.items()]
    readers = [Reader(process.url, token) for token in tokens.values()]
    channel = {"kind": "channel", "title": "storm", "members": ["boris", "carla"]}
    chat = writers[0].insist("POST", "/chats", channel)["id"]

    stop_writing, stop_reading = threading.Event(), threading.Event()
    with ThreadPoolExecutor(len(writers + readers)) as pool:
        tasks = [pool.submit(writer.work, chat, stop_writing) for writer in writers]
        tasks += [pool.submit(reader.work, chat, stop_reading) for reader in readers]

        def until(condition):
            def failures():
                return [task.exception() for task in tasks if task.done() and task.exception()]

            wait_until(lambda: failures() or condition(), 180)
            assert not failures(), process.err

        def let_everyone_work(steps=10):
            goals = {writer: writer.steps + steps for writer in writers}
            until(lambda: all(writer.steps >= goal for writer, goal in goals.items()))

        try:
            yield let_everyone_work
            let_everyone_work()
            stop_writing.set()
            until(lambda: all(task.done() for task in tasks[: len(writers)]))
            until(lambda: not any(one.insist("GET", "/delayed")["delayed"] for one in writers))
            history = writers[0].history(chat)
            until(lambda: all(reader.texts == history for reader in readers))
        finally:
            stop_writing.set()
            stop_reading.set()

    assert list(history) == list(range(1, len(history) + 1))
    sent = {seq: text for writer in writers for seq, text in writer.sent.items()}
    assert sent and {seq: history.get(seq) for seq in sent} == sent
    rest = Counter(text for seq, text in history.items() if seq not in sent)
    for writer in writers:
        assert writer.scheduled and {rest.pop(text, 0) for text in writer.scheduled} == {1}
        assert {rest.pop(text, 0) for text in writer.perhaps_scheduled} <= {0, 1}
    assert not rest
