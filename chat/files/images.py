"""Thumbnails. A file that is not a sound image of a known format is simply not an image."""

import os
import subprocess
import sys
from io import BytesIO
from typing import IO, NamedTuple

import msgspec
from PIL import ExifTags, Image, ImageOps, ImageStat
from pillow_heif import register_heif_opener

FORMATS = ["JPEG", "PNG", "GIF", "WEBP", "HEIF", "AVIF"]
# Above a phone camera's 50 megapixels. A larger picture is kept as a plain file, never decoded.
MAX_PIXELS = 64_000_000
# Pillow keeps every other thread waiting while it makes room for a picture, some 4 ms a megapixel.
# So that live messages do not wait, a larger one goes to a child process, which runs this file.
MAX_PIXELS_IN_PROCESS, CHILD_SECONDS = 1_000_000, 120
THUMBNAIL_SIDE = 800
UNSOUND = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError)
# A drawing that is lighter than this, of 255, is put on a dark ground.
LIGHT = 170

register_heif_opener()


class Thumbnail(NamedTuple):
    webp: bytes
    width: int
    height: int
    original_type: str


_decode = msgspec.msgpack.Decoder(Thumbnail | None).decode


def thumbnail_of(
    file: IO[bytes], side: int = THUMBNAIL_SIDE, *, opaque: bool = False, while_serving: bool = True
) -> Thumbnail | None:
    """An `opaque` one has a ground of its own, so that it can be read in either theme."""
    try:
        with Image.open(file, formats=FORMATS) as image:
            pixels = image.width * image.height
    except UNSOUND:
        return None
    if pixels > MAX_PIXELS:
        return None
    file.seek(0)
    if pixels <= MAX_PIXELS_IN_PROCESS or not while_serving:
        return _shrink(file, side, opaque)
    command = [sys.executable, "-P", __file__, str(side), str(opaque)]
    return _decode(subprocess.check_output(command, input=file.read(), timeout=CHILD_SECONDS))


def _shrink(file: IO[bytes], side: int, opaque: bool) -> Thumbnail | None:
    try:
        with Image.open(file, formats=FORMATS) as image:
            # Phones' multi-picture JPEGs are JPEGs to a browser.
            content_type = f"image/{str(image.format).lower().replace('mpo', 'jpeg')}"
            small = _in_eight_bits(image)
            small.thumbnail((side, side))
            upright = _upright(small)
    except UNSOUND:
        return None
    if opaque:
        upright = _on_a_ground(upright)
    webp = BytesIO()
    upright.save(webp, "WEBP", quality=82)
    return Thumbnail(webp.getvalue(), upright.width, upright.height, content_type)


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion cuts sixteen bits off at 255, which leaves all white."""
    if not image.mode.startswith("I"):
        return image
    return image.convert("I").point(lambda grey: grey / 257).convert("L")


def _on_a_ground(image: Image.Image) -> Image.Image:
    drawn = ImageStat.Stat(image.convert("L"), image.getchannel("A"))
    is_light = drawn.count[0] and drawn.mean[0] > LIGHT and drawn.extrema[0][0] > 255 - LIGHT
    ground = Image.new("RGBA", image.size, "#222" if is_light else "white")
    return Image.alpha_composite(ground, image)


def _upright(image: Image.Image) -> Image.Image:
    """Without the other tags: Pillow would write them all anew, and fails on a mistyped one."""
    bare = image.convert("RGBA")
    bare.info.clear()
    bare.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation)
    return ImageOps.exif_transpose(bare)


if __name__ == "__main__":
    os.nice(10)
    shrunk = _shrink(BytesIO(sys.stdin.buffer.read()), int(sys.argv[1]), sys.argv[2] == "True")
    sys.stdout.buffer.write(msgspec.msgpack.encode(shrunk))
