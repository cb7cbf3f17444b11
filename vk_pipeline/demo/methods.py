"""The stand-in's API methods, with VK's limits."""

import re
import time
from collections.abc import Callable

from vk_pipeline.demo import uploads
from vk_pipeline.demo.attachments import Json
from vk_pipeline.demo.community import CONVERSATION_PEERS, Form, Refusal, StandInCommunity

# VK's limits are written out again here, so that a wrong constant in the client is noticed.
REQUESTS_PER_SECOND = 20
IDS_PER_CALL = 100
ITEMS_PER_PAGE = 200
TEXT_LENGTH = 9000
ATTACHMENTS = 10


def call(vk: StandInCommunity, method: str, form: Form) -> object:
    if form.get("access_token") != vk.token:
        raise Refusal(5, f"User authorization failed: {form.get('access_token')}")
    while vk.call_times and time.monotonic() - vk.call_times[0] >= 1:
        vk.call_times.popleft()
    if len(vk.call_times) == REQUESTS_PER_SECOND:
        raise Refusal(6, "Too many requests per second")
    vk.call_times.append(time.monotonic())
    if "v" not in form:
        raise Refusal(8, "Invalid request: v is required")
    if vk.next_errors:
        raise Refusal(vk.next_errors.popleft(), "Rehearsed error")
    if method not in METHODS:
        raise Refusal(3, "Unknown method passed")
    return METHODS[method](vk, form)


def get_by_id(vk: StandInCommunity, form: Form) -> Json:
    peer_id = int(form["peer_id"]) if "cmids" in form else 0
    ids = [int(each) for each in form["cmids" if peer_id else "message_ids"].split(",")]
    if len(ids) > IDS_PER_CALL:
        raise Refusal(100, f"More than {IDS_PER_CALL} ids")
    vk.batch_sizes.append(len(ids))
    # VK promises no order, so give the least convenient one.
    items = [vk.messages[peer_id, each] for each in reversed(ids) if (peer_id, each) in vk.messages]
    if length := int(form.get("preview_length", 0)):
        items = [item | {"text": item["text"][:length]} for item in items]
    reply: Json = {"count": len(items), "items": items}
    if form.get("extended") == "1":
        named = {item.get(role) for item in items for role in ("from_id", "admin_author_id")}
        reply["profiles"] = [_profile(vk, each, form) for each in vk.names if each in named]
        reply["groups"] = [{"id": vk.group_id, "name": "Demo Shop"}]
    return reply


def get_conversations(vk: StandInCommunity, form: Form) -> Json:
    latest = {each["peer_id"]: each for each in vk.messages.values()}
    ordered = sorted(latest.values(), key=lambda each: -each["version"])
    return _page(
        [{"conversation": _conversation(one), "last_message": one} for one in ordered], form
    )


def get_history(vk: StandInCommunity, form: Form) -> Json:
    peer_id = int(form["peer_id"])
    return _page([one for one in reversed(vk.messages.values()) if one["peer_id"] == peer_id], form)


def send(vk: StandInCommunity, form: Form) -> int:
    peer_id, random_id, text = int(form["peer_id"]), int(form["random_id"]), form.get("message", "")
    attached = form["attachment"].split(",") if "attachment" in form else []
    if len(text) > TEXT_LENGTH:
        raise Refusal(914, "Message is too long")
    if not -(2**31) <= random_id < 2**31:
        raise Refusal(100, "random_id is not an int32")
    is_sound = all(re.fullmatch(r"(photo|doc)-?\d+_\d+(_\w+)?", each) for each in attached)
    if not (text.strip() or attached) or not is_sound or len(attached) > ATTACHMENTS:
        raise Refusal(100, "message is empty or invalid")
    if not random_id or (peer_id, random_id) not in vk.random_ids:
        vk.random_ids[peer_id, random_id] = vk.answer(peer_id, text, random_id=random_id)["object"][
            "id"
        ]
        row = {
            name: form.get(name, "") for name in ("peer_id", "random_id", "message", "attachment")
        }
        vk.sent.append(row)
    return vk.random_ids[peer_id, random_id]


def _long_poll_server(vk: StandInCommunity, form: Form) -> Json:
    return {
        "server": f"{vk.url}/poll/{vk.group_id}",
        "key": vk.long_poll_key,
        "ts": str(len(vk.events)),
    }


def _profile(vk: StandInCommunity, person: int, form: Form) -> Json:
    name = vk.names[person]
    if "lang" not in form:  # VK then spells it as it sees fit.
        name = name.encode("ascii", "replace").decode()
    first, _, last = name.partition(" ")
    profile = {"id": person, "first_name": first, "last_name": last}
    if "photo_100" in form.get("fields", "").split(","):
        profile["photo_100"] = f"{vk.url}/files/person{person}.png"
    return profile


def _conversation(last: Json) -> Json:
    peer = {
        "id": last["peer_id"],
        "type": "chat" if last["peer_id"] > CONVERSATION_PEERS else "user",
    }
    ids = {
        "last_message_id": last["id"],
        "last_conversation_message_id": last["conversation_message_id"],
    }
    return {"peer": peer, **ids, "in_read": 0, "out_read": 0, "version": last["version"]}


def _page(items: list[Json], form: Form) -> Json:
    offset, count = int(form.get("offset", 0)), int(form.get("count", 20))
    if count > ITEMS_PER_PAGE:
        raise Refusal(100, f"count is more than {ITEMS_PER_PAGE}")
    return {"count": len(items), "items": items[offset : offset + count]}


METHODS: dict[str, Callable[[StandInCommunity, Form], object]] = {
    "messages.getById": get_by_id,
    "messages.getConversations": get_conversations,
    "messages.getHistory": get_history,
    "messages.send": send,
    "photos.getMessagesUploadServer": uploads.photo_server,
    "photos.saveMessagesPhoto": uploads.save_photo,
    "docs.getMessagesUploadServer": uploads.server,
    "docs.save": uploads.save_document,
    "groups.getLongPollServer": _long_poll_server,
}
