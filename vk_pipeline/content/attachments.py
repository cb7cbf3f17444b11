"""What each kind of attachment says, where it is on VK, and which file of it is worth keeping."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vk_pipeline.vk.fields import Fields

SITE = "https://vk.com"
# Stickers come in sizes up to a photo's.
STICKER_SIDE = 256
# Where the details of a kind may be, if not under its name.
OTHER_KEYS = {"podcasts": "podcast", "market_album": "market_market_album"}


class Download(NamedTuple):
    url: str
    name: str
    is_picture: bool = False
    size: int = 0


class Part(NamedTuple):
    label: str
    url: str = ""
    facts: Sequence[str] = ()
    text: str = ""
    file: Download | None = None
    # A post or a comment, which has text and attachments of its own.
    inner: Fields | None = None


def part_of(attachment: Fields) -> Part:  # noqa: C901 (one case for each kind)
    kind = attachment.text("type")
    it = attachment.child(kind) or attachment.child(OTHER_KEYS.get(kind, ""))
    title, url, length = it.text("title"), it.text("url"), _duration(it)
    match kind:
        case "photo":
            return _picture("Photo", _largest(it.children("sizes")), "jpg", it.text("text"))
        case "sticker":
            images = it.children("images")
            small = [each for each in images if each.number("width") <= STICKER_SIDE]
            return _picture("Sticker", _largest(small or images), "png")
        case "graffiti":
            return _picture("Graffiti", url or it.text("photo_586", "photo_200"), "png")
        case "gift":
            url = it.text("thumb_256", "thumb_512", "thumb_96", "thumb_48")
            return Part("Gift", url, file=Download(url, "gift.jpg", is_picture=True))
        case "doc":
            ending = f".{it.text('ext')}".rstrip(".")
            name = title if title.lower().endswith(ending.lower()) else title + ending
            return Part(
                "Document", url, [name], file=Download(url, name, size=int(it.number("size")))
            )
        case "audio_message":
            url = it.text("link_mp3")
            file = Download(url, "voice.mp3")
            return Part("Voice message", url, [length], it.text("transcript"), file)
        case "audio":
            return Part("Audio", url or _page("audio", it), [it.text("artist"), title, length])
        case "video" | "clip":
            return Part("Video", _page("video", it), [title, length], it.text("description"))
        case "video_playlist":
            return Part("Playlist", _page("video/playlist/", it), [title])
        case "podcast" | "podcasts":
            return Part("Podcast", _page("podcast", it) or url, [it.text("artist"), title, length])
        case "link":
            price = it.child("product").child("price").text("text")
            return Part("Link", url, [title, price, url], it.text("description"))
        case "article":
            return Part("Article", url or it.text("view_url"), [title], it.text("subtitle"))
        case "market":
            facts = [title, it.child("price").text("text"), it.text("sku")]
            return Part("Product", url or _page("product", it), facts, it.text("description"))
        case "market_album":
            url = f"{SITE}/market{it.number('owner_id')}?section=album_{it.number('id')}"
            return Part("Album", url, [title])
        case "poll":
            answers = [
                f"○ {one.text('text')} ({one.number('votes')})" for one in it.children("answers")
            ]
            return Part("Poll", _page("poll", it), [it.text("question")], "\n".join(answers))
        case "wall":
            return post_of(it)
        case "wall_reply":
            post = f"{SITE}/wall{it.number('owner_id')}_{it.number('post_id')}"
            return Part("Comment", f"{post}?reply={it.number('id')}", inner=it)
        case "story":
            picture = _largest(it.child("photo").children("sizes"))
            return Part("Story", _page("story", it), file=Download(picture, "story.jpg", True))
        case "call":
            return Part("Call" if it.text("state") == "reached" else "Missed call", facts=[length])
    # VK has more kinds than its schema lists.
    label = re.sub(r"[\W_]+", " ", kind).strip().capitalize() or "Attachment"
    return Part(label, url, [title or it.text("name")], it.text("text", "description"))


def post_of(post: Fields) -> Part:
    return Part("Post", _page("wall", post), inner=post)


def location_of(geo: Fields) -> Part:
    point, place = geo.child("coordinates"), geo.child("place")
    facts = [place.text("title"), place.text("address"), place.text("city")]
    if not point:
        return Part("Location", facts=[*facts, geo.text("coordinates")])
    north, east = point.number("latitude"), point.number("longitude")
    url = f"https://www.openstreetmap.org/?mlat={north}&mlon={east}&zoom=16"
    return Part("Location", url, [*facts, f"{north}, {east}"])


def _picture(label: str, url: str, ending: str, caption: str = "") -> Part:
    file = Download(url, f"{label.lower()}.{ending}", is_picture=True)
    return Part(label, url, text=caption, file=file)


def _largest(sizes: Sequence[Fields]) -> str:
    """Old photos give no widths, and list their sizes from the smallest."""
    largest = max(reversed(sizes), key=lambda each: each.number("width"), default=Fields({}))
    return largest.text("url", "src")


def _page(prefix: str, it: Fields) -> str:
    owner = it.number("owner_id") or it.number("to_id")
    return f"{SITE}/{prefix}{owner}_{it.number('id')}" if owner and it.number("id") else ""


def _duration(it: Fields) -> str:
    minutes, seconds = divmod(int(it.number("duration")), 60)
    return f"{minutes}:{seconds:02}" if minutes or seconds else ""
