"""Opening the VK desk's queue, with a long past beside a short one."""

from collections.abc import Iterator
from statistics import median

import httpx

from benchmarks import stage
from benchmarks.harness import Bench, Row, against_best, seconds_of
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.models import User
from chat.storage.clock import now_ms
from vk_pipeline.desk import tracking
from vk_pipeline.desk.models import State
from vk_pipeline.desk.records import CLOSED_NOTICE
from vk_pipeline.models import Community

SHORT_PAST, WAITING, PAGE, REPEATS = 1000, 50, 50, 30
TABS = ["state=waiting", "mine=true", "state=answered", "state=closed"]


def run(bench: Bench) -> Iterator[Row]:
    agent, count = stage.people(1)[0], bench.size(100_000, 10_000)
    desks = {
        "ours": _desk(agent, 1, count),
        f"{SHORT_PAST:,} conversations": _desk(agent, 2, SHORT_PAST),
    }
    base_url = f"http://127.0.0.1:{stage.tidechat(bench).port}/api/v1"
    with httpx.Client(base_url=base_url, headers=stage.bearer(agent), trust_env=False) as client:

        def open_tabs(chat_id: int) -> None:
            for tab in TABS:
                reply = client.get(f"/chats/{chat_id}/vk/conversations?{tab}&limit={PAGE}")
                if len(reply.raise_for_status().json()["conversations"]) != PAGE:
                    raise RuntimeError(f"The list {tab} is not full.")

        times = [
            {name: seconds_of(lambda one=one: open_tabs(one)) for name, one in desks.items()}
            for _ in range(REPEATS * bench.rounds)
        ]
    figures = {name: median(one[name] for one in times) * 1000 / len(TABS) for name in desks}
    note = f"{count:,} past conversations and {WAITING} waiting; a page of each of the four lists"
    yield against_best("open the VK queue", figures, "ms", note, lower_is_better=True)


def _desk(agent: User, group_id: int, past: int) -> int:
    """Of the past conversations all are answered and the agent's, and every second is closed."""
    chat_id, now = stage.channel([agent]), now_ms()
    Community.objects.create(group_id=group_id, chat_id=chat_id, token="unused")
    records: list[Record] = []
    for peer_id in range(1, past + WAITING + 1):
        mark, thread = {"group_id": group_id, "peer_id": peer_id}, len(records) + 1
        question = Body(text=stage.TEXT, author_name=f"Customer {peer_id}", extra={"vk": mark})
        records.append(Record(Kind.TEXT, now, 0, question))
        if peer_id <= past:
            sent = {"vk_reply": {**mark, "status": "sent"}}
            answer = Body(text=stage.TEXT, thread=thread, extra=sent)
            records.append(Record(Kind.TEXT, now, agent.pk, answer))
            if peer_id % 2:
                closing = Body(code=CLOSED_NOTICE, params={**mark, "by": agent.pk}, thread=thread)
                records.append(Record(Kind.NOTICE, now, 0, closing))
    load(chat_id, records)
    desk = tracking.current(chat_id)
    assert desk
    desk.conversations.exclude(state=State.WAITING).update(
        assignee=agent.memberships.get(chat=chat_id)
    )
    return chat_id
