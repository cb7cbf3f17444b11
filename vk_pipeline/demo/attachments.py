"""A made-up attachment of each kind, as VK would describe it, and the files behind them."""

import json
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image, ImageDraw

Json = dict[str, Any]

# `$HOST` stands for the stand-in's address.
_SAMPLES = Path(__file__).with_name("attachments.json").read_text("utf-8")
KINDS = tuple(json.loads(_SAMPLES))
OTHER_FILES = {
    "order.txt": b"Order 1042\n2 mugs, blue\n",
    "voice.mp3": b"\xff\xfb\x90\x00" + bytes(413),
}


def sample(kind: str, host: str) -> Json:
    return {"type": kind, kind: json.loads(_SAMPLES.replace("$HOST", host))[kind]}


@lru_cache(256)
def file(name: str) -> bytes:
    """Empty if there is none. A picture is drawn for any name, in a colour of its own."""
    if not name.endswith((".jpg", ".png")):
        return OTHER_FILES.get(name, b"")
    width, height = (604, 403) if name.endswith(".jpg") else (100, 100)
    image = Image.new("RGB", (width, height), f"hsl({Random(name).randrange(360)}, 45%, 50%)")
    pen = ImageDraw.Draw(image)
    pen.circle((width / 2, height * 0.4), height * 0.18, "white")
    pen.circle((width / 2, height), height * 0.36, "white")
    content = BytesIO()
    image.save(content, "JPEG" if name.endswith(".jpg") else "PNG")
    return content.getvalue()
