"""Who is writing an answer to whom. A tab says so every few seconds, and then it lapses."""

from chat.identity import people
from chat.identity.actor import Actor
from chat.models import ChatMember
from chat.rooms import access
from chat.storage import events
from chat.storage.client import redis
from chat.storage.scripts import write_when_full
from vk_pipeline import keys

LAPSE_SECONDS = 15


def announce(actor: Actor, chat_id: int, peer_id: int, *, writing: bool) -> None:
    access.require_writer(actor, chat_id)
    key = keys.writing(chat_id, peer_id, actor.id)
    if writing:
        write_when_full("SET", key, 1, "EX", LAPSE_SECONDS)
    else:
        redis().delete(key)
    name = people.by_id([actor.id])[actor.id]["name"]
    event = {"peer_id": peer_id, "user_id": actor.id, "name": name, "writing": writing}
    events.tell_chat(chat_id, {"type": "vk_typing", **event})


def colleagues(actor: Actor, chat_id: int, peer_id: int) -> list[str]:
    others = ChatMember.objects.filter(chat=chat_id).exclude(user=actor.id)
    if not (user_ids := list(others.values_list("user", flat=True))):
        return []
    marks: list[bytes | None] = redis().execute_command(
        "MGET", *(keys.writing(chat_id, peer_id, user_id) for user_id in user_ids)
    )
    writers = people.by_id(user_id for user_id, mark in zip(user_ids, marks, strict=True) if mark)
    return sorted(person["name"] for person in writers.values())
