"""A VK message as chat text. What is not text becomes a link to VK, or at least a mention."""

import re
from typing import Any
from urllib.parse import quote

from chat.messages.compose import storable
from chat.messages.plain import literal
from vk_pipeline.vk.objects import Message


def text_of(message: Message) -> str:
    lines = [literal(message.text), *map(_attachment, message.attachments)]
    if message.fwd_messages:
        lines.append(f"📎 forwarded × {len(message.fwd_messages)}")
    if message.geo:
        lines.append("📎 location")
    return "\n".join(line for line in lines if line.strip()) or "…"


def _attachment(attachment: dict[str, Any]) -> str:
    kind = re.sub(r"[\W_]+", " ", str(attachment.get("type", "attachment")))
    url = _address(attachment.get(str(attachment.get("type"))))
    return f"📎 [{kind}]({quote(storable(url), safe=':/?#@!$&*+,;=%')})" if url else f"📎 {kind}"


def _address(details: object) -> str:
    """The file itself, or the largest size of a picture or sticker."""
    if not isinstance(details, dict):
        return ""
    pictures = details.get("sizes") or details.get("images") or [{}]
    largest = max(pictures, key=lambda picture: picture.get("width", 0))
    url = str(details.get("url") or details.get("link_mp3") or largest.get("url", ""))
    return url if url.startswith(("https://", "http://")) else ""
