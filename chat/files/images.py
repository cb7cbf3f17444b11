"""Thumbnails. A file that is not a sound image of a known format is simply not an image."""

import os
import subprocess
import sys
from io import BytesIO
from typing import IO, NamedTuple

import msgspec
from PIL import ExifTags, Image, ImageOps

FORMATS = ["JPEG", "PNG", "GIF", "WEBP"]
# Above a phone camera's 50 megapixels. A larger picture is kept as a plain file, never decoded.
MAX_PIXELS = 64_000_000
# Pillow keeps every other thread waiting while it makes room for a picture, some 4 ms a megapixel.
# So that live messages do not wait, a larger one goes to a child process, which runs this file.
MAX_PIXELS_IN_PROCESS, CHILD_SECONDS = 1_000_000, 120
THUMBNAIL_SIDE = 800
UNSOUND = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


class Thumbnail(NamedTuple):
    webp: bytes
    width: int
    height: int
    original_type: str


_decode = msgspec.msgpack.Decoder(Thumbnail | None).decode


def thumbnail_of(
    file: IO[bytes], side: int = THUMBNAIL_SIDE, *, while_serving: bool = True
) -> Thumbnail | None:
    try:
        with Image.open(file, formats=FORMATS) as image:
            pixels = image.width * image.height
    except UNSOUND:
        return None
    if pixels > MAX_PIXELS:
        return None
    file.seek(0)
    if pixels <= MAX_PIXELS_IN_PROCESS or not while_serving:
        return _shrink(file, side)
    command = [sys.executable, "-P", __file__, str(side)]
    return _decode(subprocess.check_output(command, input=file.read(), timeout=CHILD_SECONDS))


def _shrink(file: IO[bytes], side: int) -> Thumbnail | None:
    try:
        with Image.open(file, formats=FORMATS) as image:
            # Phones' multi-picture JPEGs are JPEGs to a browser.
            content_type = f"image/{str(image.format).lower().replace('mpo', 'jpeg')}"
            image.thumbnail((side, side))
            upright = _upright(image)
    except UNSOUND:
        return None
    webp = BytesIO()
    upright.save(webp, "WEBP", quality=82)
    return Thumbnail(webp.getvalue(), upright.width, upright.height, content_type)


def _upright(image: Image.Image) -> Image.Image:
    """Without the other tags: Pillow would write them all anew, and fails on a mistyped one."""
    bare = image.convert("RGBA")
    bare.info.clear()
    bare.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation)
    return ImageOps.exif_transpose(bare)


if __name__ == "__main__":
    os.nice(10)
    shrunk = _shrink(BytesIO(sys.stdin.buffer.read()), int(sys.argv[1]))
    sys.stdout.buffer.write(msgspec.msgpack.encode(shrunk))
