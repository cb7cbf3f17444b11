"""What a Telegram message carries beside its text."""

import re
from pathlib import PurePosixPath

from chat.messages.plain import escape
from integrations.markup import elements, spans
from transfer.sources.common_form import SourceFile
from transfer.telegram import entities
from transfer.telegram.entities import Mention
from transfer.telegram.json_types import Message

# result.json may have been put among other files, such as .env, and must not be able to name them.
_MEDIA = re.compile(
    r"(chats/(\w+/)+)?"
    r"(photos|files|animations|stickers|video_files|voice_messages|round_video_messages)/[^/\\]+"
)


def in_words(message: Message, mention: Mention) -> str:
    """Polls, to-do lists, places, contacts and games, which we keep as text."""
    lines = []
    if poll := message.poll:
        lines.append("📊 " + spans.bold(entities.to_markdown(poll.question, mention)))
        lines += [
            f"- {entities.to_markdown(a.text or '', mention)} ({a.voters})" for a in poll.answers
        ]
    if todo := message.todo_list:
        lines.append("📋 " + spans.bold(entities.to_markdown(todo.title, mention)))
        # Later records say which tasks were done by these numbers.
        lines += [f"{task.id}. {entities.to_markdown(task.text, mention)}" for task in todo.answers]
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


def left_out(message: Message) -> str:
    """Why a part of the message cannot come along, if one cannot."""
    parts = {
        "an invoice": message.invoice_information,
        "a giveaway": message.giveaway_information or message.giveaway_results,
        "paid media": message.paid_stars_amount,
    }
    return next((f"{kind}, which only Telegram can show" for kind in parts if parts[kind]), "")


def files(message: Message, root: str) -> list[SourceFile]:
    path = message.photo or message.file
    if not path:
        return []
    # In place of a file that was not saved, the export has a remark in brackets.
    saved = not path.startswith("(")
    kind = "photo" if message.photo else (message.media_type or "file").replace("_", " ")
    name = message.file_name or (PurePosixPath(path).name if saved else kind)
    placeholder = message.sticker_emoji or f"📎 {escape(name)}"
    return [SourceFile(name, placeholder, path=root + path if _MEDIA.fullmatch(path) else "")]
