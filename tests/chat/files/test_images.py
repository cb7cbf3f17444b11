import struct
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from chat.files.images import thumbnail_of

ORIENTATION, RESOLUTION_UNIT = 0x112, 0x128
TEXT, SHORT = 2, 3


def on_its_side(file_format, unit_type=SHORT):
    """16 by 8 pixels as stored, 8 by 16 upright."""
    tags = struct.pack(">HHIH2x", ORIENTATION, SHORT, 1, 6)
    tags += struct.pack(">HHI4s", RESOLUTION_UNIT, unit_type, 1, b"2")
    exif = b"Exif\0\0MM\0*" + struct.pack(">IH", 8, 2) + tags + bytes(4)
    file = BytesIO()
    Image.new("RGB", (16, 8)).save(file, file_format, exif=exif)
    return file.getvalue()


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("unit_type", [SHORT, TEXT], ids=["sound tags", "a mistyped tag"])
def test_a_photo_is_turned_upright(file_format, unit_type):
    thumbnail = thumbnail_of(BytesIO(on_its_side(file_format, unit_type)))

    assert (thumbnail.width, thumbnail.height) == (8, 16)


def test_a_large_photo_is_never_decoded_in_this_process(monkeypatch):
    file, exif = BytesIO(), Image.Exif()
    exif[ORIENTATION] = 6
    Image.new("RGB", (1600, 1200), "teal").save(file, "JPEG", exif=exif)
    monkeypatch.delattr(Image.Image, "thumbnail")

    thumbnail = thumbnail_of(BytesIO(file.getvalue()))

    assert thumbnail[1:] == (600, 800, "image/jpeg")
    assert Image.open(BytesIO(thumbnail.webp)).size == (600, 800)
    assert thumbnail_of(BytesIO(file.getvalue()[:5000])) is None


def test_transparency_is_kept():
    file = BytesIO()
    Image.new("P", (8, 8)).save(file, "GIF", transparency=0)

    assert Image.open(BytesIO(thumbnail_of(file).webp)).getpixel((0, 0))[3] == 0


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("file_format", ["JPEG", "WEBP", "HEIF"])
def test_a_damaged_photo_is_an_image_or_a_plain_file(file_format):
    chance, sound, is_image = Random(1), on_its_side(file_format), set()
    for _ in range(300):
        damaged = bytearray(sound)
        damaged[chance.randrange(100)] = chance.randrange(12)
        is_image.add(thumbnail_of(BytesIO(damaged)) is not None)

    assert is_image == {True, False}
