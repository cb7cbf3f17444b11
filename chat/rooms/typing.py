from chat.identity import people
from chat.identity.actor import Actor
from chat.rooms import access
from chat.storage import events


def announce_typing(actor: Actor, chat_id: int) -> None:
    access.require_writer(actor, chat_id)
    person = people.by_id([actor.id])[actor.id]
    typist = {"user_id": actor.id, "name": person["name"], "is_bot": person["is_bot"]}
    events.tell_chat(chat_id, {"type": "typing", **typist})
