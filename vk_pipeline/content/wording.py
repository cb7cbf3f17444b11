"""A VK message as chat text, with all that it quotes, forwards and has attached."""

from collections.abc import Callable, Container
from datetime import UTC, datetime

from chat.messages.compose import storable
from chat.messages.plain import escape, literal
from vk_pipeline.content.attachments import Download, Part, location_of, part_of, post_of
from vk_pipeline.content.labels import marked
from vk_pipeline.vk.fields import Fields
from vk_pipeline.vk.objects import Message

# Deeper forwards are shown at this depth, so that they stay readable on a phone.
MAX_QUOTE_DEPTH = 4
# These say nothing that their file does not.
SHOWN_BY_FILE = {"Photo", "Sticker", "Graffiti", "Document"}


class Wording:
    """`kept` has the addresses whose files the record holds; `downloads`, all that it could."""

    def __init__(
        self, message: Message, name_of: Callable[[int], str], kept: Container[str] = ()
    ) -> None:
        self._name_of = name_of
        self._kept = kept
        self.downloads: list[Download] = []
        self.text = storable(self._content(message.fields(), 0)) or ("" if kept else "…")

    def _content(self, it: Fields, depth: int) -> str:
        blocks = []
        if quoted := it.child("reply_message"):
            # Its files came with the message itself.
            count = len(self.downloads)
            blocks.append(self._part(Part("In reply to", inner=quoted), depth))
            del self.downloads[count:]
        blocks.append(literal(it.text("text")))
        parts = [part_of(each) for each in it.children("attachments")]
        if geo := it.child("geo"):
            parts.append(location_of(geo))
        if action := it.child("action"):
            facts = [action.text("type").replace("_", " "), action.text("text", "message")]
            parts.append(Part("Event", facts=facts))
        parts += map(post_of, it.children("copy_history"))
        parts += (Part("Forwarded", inner=each) for each in it.children("fwd_messages"))
        blocks += (self._part(each, depth) for each in parts)
        return "\n\n".join(block for block in blocks if block.strip())

    def _part(self, part: Part, depth: int) -> str:
        if part.file and part.file.url:
            self.downloads.append(part.file)
            is_plain = part.label in SHOWN_BY_FILE and not part.text and not depth
            if is_plain and part.file.url in self._kept:
                return ""
        facts = self._origin(part.inner) if part.inner else part.facts
        said = " · ".join(" ".join(fact.split()) for fact in facts if fact.strip())
        heading = f"{marked(part.label, part.url)} {escape(said)}".rstrip()
        below = self._content(part.inner, depth + 1) if part.inner else literal(part.text)
        if below and depth < MAX_QUOTE_DEPTH:
            below = "\n".join(f"> {line}".rstrip(" ") for line in below.splitlines())
        return f"{heading}\n{below}".rstrip()

    def _origin(self, it: Fields) -> list[str]:
        author, date = int(it.number("from_id") or it.number("owner_id")), it.number("date")
        when = f"{datetime.fromtimestamp(date, UTC):%Y-%m-%d %H:%M} UTC" if 0 < date < 2**33 else ""
        return [self._name_of(author) if author else "", when]
