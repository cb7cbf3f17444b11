"""Stores what comes from VK in its customer's thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from chat.history.append import append
from chat.history.read import Entry
from chat.history.record import Body
from vk_pipeline.desk import tracking
from vk_pipeline.models import Community


@contextmanager
def filing(community: Community) -> Iterator[Callable[[Body, str], Entry]]:
    """Gives a function that stores a body once for its client id. Without a desk, in no thread."""
    with tracking.locked(community.chat_id) as desk:
        threads: dict[int, int | None] = {}

        def file(body: Body, client_id: str) -> Entry:
            peer_id = body.extra["vk"]["peer_id"]
            if desk and peer_id not in threads:
                known = desk.conversations.filter(peer_id=peer_id)
                threads[peer_id] = known.values_list("thread", flat=True).first()
            body.thread = threads.get(peer_id)
            entry = append(community.chat_id, body, client_id=client_id)
            # A repeated message may have been pruned or deleted since, and then begins nothing.
            if desk and not body.thread and entry.seq > desk.read_to:
                threads[peer_id] = entry.seq
            return entry

        yield file
        if desk:
            tracking.catch_up(desk)
