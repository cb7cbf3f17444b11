"""The messages that others quote or forward, which are read anew each time."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from chat.files.present import File, sent_file
from chat.history import read
from chat.history.read import Entry, Place
from chat.history.record import Body, Kind, Record
from chat.identity.people import Person
from chat.messages.content import author_name_of, html_of
from chat.messages.rendering.render import EXCERPT_LENGTH, excerpt
from chat.storage.clock import iso


class Quote(TypedDict):
    seq: int
    gone: bool
    author_name: str
    text: str
    kept: NotRequired[bool]
    author_is_bot: NotRequired[bool]


class Forwarded(TypedDict):
    chat_id: int
    seq: int
    gone: bool
    author_name: str
    sent_at: str | None
    text: str
    html: str
    files: list[File]
    author_is_bot: NotRequired[bool]


def originals_of(entries: Sequence[tuple[int, Entry]]) -> dict[Place, Entry]:
    """Each entry comes with its chat's id. An original that has gone is left out."""
    bodies = [(chat_id, entry.record.body) for chat_id, entry in entries]
    quoted = {Place(chat_id, body.reply_to) for chat_id, body in bodies if body.reply_to}
    found = read.pick_at(quoted | {Place(*body.forward) for _id, body in bodies if body.forward})
    # A quote of a forward without a comment shows what was forwarded.
    bare = (one.record.body for place, one in found.items() if place in quoted)
    if passed_on := {Place(*body.forward) for body in bare if body.forward and not body.text}:
        found |= read.pick_at(passed_on)
    return {place: one for place, one in found.items() if one.record.kind != Kind.DELETED}


def quote_of(place: Place, originals: Mapping[Place, Entry], known: Mapping[int, Person]) -> Quote:
    seq = place.seq
    if place not in originals:
        return Quote(seq=seq, gone=True, author_name="", text="")
    record = originals[place].record
    body = record.body
    if body.forward and not body.text and Place(*body.forward) in originals:
        body = originals[Place(*body.forward)].record.body
    author = known.get(record.author_id)
    name = author_name_of(record, author)
    quote = Quote(seq=seq, gone=False, author_name=name, text=excerpt_of(body))
    if record.body.kept_by:
        quote["kept"] = True
    if author and author["is_bot"]:
        quote["author_is_bot"] = True
    return quote


def excerpt_of(body: Body) -> str:
    text = excerpt(body.text, body.format) or ", ".join(file.name for file in body.files)
    return text[:EXCERPT_LENGTH]


def forwarded_of(
    through: Place, place: Place, originals: Mapping[Place, Entry], known: Mapping[int, Person]
) -> Forwarded:
    """Its files are served through the message that forwards it, which its reader can see."""
    gone = place not in originals
    record = Record(Kind.DELETED, 0, 0, Body()) if gone else originals[place].record
    author = known.get(record.author_id)
    forwarded = Forwarded(
        chat_id=place.chat_id,
        seq=place.seq,
        gone=gone,
        author_name=author_name_of(record, author),
        sent_at=None if gone else iso(record.sent_at),
        text=record.body.text,
        html=html_of(record.body.text, record.body, {}),
        files=[sent_file(*through, one) for one in record.body.files],
    )
    if author and author["is_bot"]:
        forwarded["author_is_bot"] = True
    return forwarded
