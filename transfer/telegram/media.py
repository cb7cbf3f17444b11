"""What a Telegram message carries beside its text."""

import re
from pathlib import PurePosixPath

from chat.messages.plain import escape
from transfer.markup import elements, spans
from transfer.sources.neutral import Attached
from transfer.telegram import entities
from transfer.telegram.entities import Mention
from transfer.telegram.shapes import Message

# result.json may have been put among other files, such as .env, and must not be able to name them.
_MEDIA = re.compile(
    r"(chats/(\w+/)+)?"
    r"(photos|files|stickers|video_files|voice_messages|round_video_messages)/[^/\\]+"
)


def in_words(message: Message, mention: Mention) -> str:
    """Polls, places, contacts and games, which we keep as text."""
    lines = []
    if poll := message.poll:
        lines.append("📊 " + spans.bold(entities.to_markdown(poll.question, mention)))
        lines += [
            f"- {entities.to_markdown(a.text or '', mention)} ({a.voters})" for a in poll.answers
        ]
    if place := message.location_information:
        label = ", ".join(filter(None, [message.place_name, message.address]))
        url = f"https://www.openstreetmap.org/?mlat={place.latitude}&mlon={place.longitude}"
        label = label or f"{place.latitude}, {place.longitude}"
        lines.append("📍 " + elements.link(url, escape(label)))
    if contact := message.contact_information:
        details = (contact.get(part) for part in ("first_name", "last_name", "phone_number"))
        lines.append("👤 " + escape(" ".join(filter(None, details))))
    if message.game_title:
        lines.append("🎮 " + escape(message.game_title))
    return "\n".join(lines)


def files(message: Message, root: str) -> list[Attached]:
    path = message.photo or message.file
    if not path:
        return []
    # In place of a file that was not saved, the export has a remark in brackets.
    saved = not path.startswith("(")
    kind = "photo" if message.photo else (message.media_type or "file").replace("_", " ")
    name = message.file_name or (PurePosixPath(path).name if saved else kind)
    placeholder = message.sticker_emoji or f"📎 {escape(name)}"
    return [Attached(name, placeholder, path=root + path if _MEDIA.fullmatch(path) else "")]
