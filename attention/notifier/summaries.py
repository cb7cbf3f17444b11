"""What waits until a person is back: references to messages, which are checked again then."""

import secrets
from collections.abc import Iterable, Sequence

from attention.gathering import MOST_IN_A_CHAT, Gatherer, Item
from attention.notifier import telling
from attention.notifier.agenda import BATCH, Agenda, Task, batches, key
from chat.history.read import Place
from chat.identity.availability import availability_of_all
from chat.storage.client import redis
from chat.storage.scripts import Script, write_when_full

HOLD = Script("attention/notifier/lua/hold.lua", "write_when_full")
# A task is named for a user, and is due when it is time to see whether they are back.
SUMMARIES = Agenda("summaries")
HELD = key("held")
# Hours can change without `look_again`: in the shell, or just before a crash.
LONGEST_WAIT_MS = 10 * 60_000


def hold(items: Sequence[Item], now: int) -> None:
    for batch in batches(_reference(item.user.pk, item.place) for item in items):
        HOLD([HELD], [MOST_IN_A_CHAT, *batch])
    look_again({item.user.pk for item in items}, now)


def look_again(user_ids: Iterable[int], now: int) -> None:
    # The content is new each time, so a notifier that has read older hours cannot postpone it.
    SUMMARIES.put(Task(b"%d" % user_id, now, secrets.token_bytes(4)) for user_id in user_ids)


def handle_due(now: int) -> bool:
    """True if more may be due already."""
    if not (tasks := {int(task.name): task for task in SUMMARIES.due(now, BATCH)}):
        return False
    places = _held_for(list(tasks))
    back_at = {id_: one.back_at(now) for id_, one in availability_of_all(places).items()}
    back = {user_id: places[user_id] for user_id, at in back_at.items() if at == now}
    unread = Gatherer(now).at_places(back)
    # Somebody may have turned quiet again between the two queries.
    away = (places.keys() - back.keys()) | {
        user_id for user_id, items in unread.items() if not all(one.verdict.rings for one in items)
    }
    telling.tell("summary", [items for id_, items in unread.items() if id_ not in away], now)
    for batch in batches(_reference(id_, one) for id_ in back.keys() - away for one in back[id_]):
        write_when_full("ZREM", HELD, *batch)
    latest = now + LONGEST_WAIT_MS
    SUMMARIES.postpone((tasks[id_], min(back_at[id_] or latest, latest)) for id_ in away)
    SUMMARIES.finish(task for user_id, task in tasks.items() if user_id not in away)
    return len(tasks) == BATCH


def _held_for(user_ids: Sequence[int]) -> dict[int, list[Place]]:
    pipeline = redis().pipeline(transaction=False)
    for user_id in user_ids:
        pipeline.zrangebylex(HELD, b"[" + user_id.to_bytes(4), b"(" + (user_id + 1).to_bytes(4))
    return {
        user_id: [Place(int.from_bytes(one[4:10]), int.from_bytes(one[10:])) for one in found]
        for user_id, found in zip(user_ids, pipeline.execute(), strict=True)
        if found
    }


def _reference(user_id: int, place: Place) -> bytes:
    return user_id.to_bytes(4) + place.chat_id.to_bytes(6) + place.seq.to_bytes(6)
