"""Thumbnails. A file that is not a sound image of a known format is simply not an image."""

from io import BytesIO
from typing import IO, NamedTuple

from PIL import ExifTags, Image, ImageOps

FORMATS = ["JPEG", "PNG", "GIF", "WEBP"]
# Above a phone camera's 50 megapixels. A larger picture is kept as a plain file, never decoded.
MAX_PIXELS = 64_000_000
THUMBNAIL_SIDE = 800


class Thumbnail(NamedTuple):
    webp: bytes
    width: int
    height: int
    original_type: str


def thumbnail_of(file: IO[bytes], side: int = THUMBNAIL_SIDE) -> Thumbnail | None:
    try:
        with Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                return None
            # Phones' multi-picture JPEGs are JPEGs to a browser.
            content_type = f"image/{str(image.format).lower().replace('mpo', 'jpeg')}"
            image.thumbnail((side, side))
            upright = _upright(image)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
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
