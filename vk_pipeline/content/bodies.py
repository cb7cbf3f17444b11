"""From a fetched message to the body of its record."""

from io import BytesIO

from chat.files.store import store
from chat.history.record import Body
from chat.messages.compose import storable
from vk_pipeline.content.files import Files
from vk_pipeline.content.wording import Wording
from vk_pipeline.models import Community
from vk_pipeline.vk.objects import Message, Messages

EXTRA_KEY = "vk"
# A message that was held up for longer shows the time at which it was written.
LATE_MS = 60_000
# Only a long chain of forwards has more. It is cut, and attached whole.
MAX_TEXT = 30_000


def body_of(
    community: Community, message: Message, reply: Messages, files: Files, now: int
) -> Body:
    text, attached = Wording(message, reply.name_of, files).text, list(files.values())
    if len(text) > MAX_TEXT:
        attached.append(store(community.chat_id, "message.txt", BytesIO(text.encode())))
        text = f"{text[:MAX_TEXT]}…"
    origin = {"group_id": community.group_id, "peer_id": message.peer_id, "id": message.number}
    return Body(
        text=text,
        files=attached,
        author_name=storable(reply.sender_name(message)),
        original_time=message.date * 1000 if 0 < message.date * 1000 < now - LATE_MS else None,
        edited_at=min(message.update_time * 1000, now) if message.update_time > 0 else None,
        extra={EXTRA_KEY: origin | ({"out": True} if message.out else {})},
    )
