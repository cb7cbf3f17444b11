from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.http import parse_header_parameters
from PIL import Image

from chat.files import images, sweep
from chat.files.store import UNSENT_SECONDS
from chat.history import file_uses
from chat.history.trim import trim
from chat.storage.clock import now_ms
from chat.storage.locks import Lock
from tests.people import channel_of


def picture(width, height, kind="PNG", **options):
    data = BytesIO()
    Image.new("RGB", (width, height), "teal").save(data, kind, **options)
    return data.getvalue()


def upload(caller, chat, name, content, status=200):
    response = caller.client.post(
        f"/api/v1/chats/{chat}/files", {"file": SimpleUploadedFile(name, content)}
    )
    assert response.status_code == status, response.text
    return response.json()


def send_file(caller, chat, name, content):
    return caller.say(chat, "", files=[upload(caller, chat, name, content)["id"]])["files"][0]


@pytest.fixture
def stored(settings):
    return lambda: [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_an_image_gets_a_thumbnail_with_its_size(anna, boris, chat):
    content = picture(1600, 400)
    file = send_file(anna, chat, "море.png", content)

    assert (file["name"], file["width"], file["height"]) == ("море.png", 800, 200)
    assert boris.client.get(file["url"]).getvalue() == content
    assert Image.open(BytesIO(boris.client.get(file["thumbnail_url"]).getvalue())).size == (
        800,
        200,
    )


def test_a_photo_is_turned_upright(anna, chat):
    exif = Image.Exif()
    exif[0x0112] = 6
    file = upload(anna, chat, "photo.jpg", picture(40, 20, "JPEG", exif=exif))
    assert (file["width"], file["height"]) == (20, 40)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("page.html", b"<script>alert(1)</script>"),
        ("drawing.svg", b"<svg xmlns='http://www.w3.org/2000/svg' onload='alert(1)'/>"),
        ("fake.png", b"<script>alert(1)</script>"),
        ("cut.png", picture(300, 300)[:60]),
        ("huge.png", picture(400, 400)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_only_a_download(anna, chat, name, content, monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 100_000)
    file = send_file(anna, chat, name, content)

    response = anna.client.get(file["url"])

    assert file["thumbnail_url"] is None
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"].startswith("attachment")
    assert "sandbox" in response["Content-Security-Policy"]
    assert response.getvalue() == content


def test_files_are_for_members_only(anna, boris, clara, chat):
    unsent = upload(anna, chat, "a.txt", b"a")
    sent = send_file(anna, chat, "b.txt", b"b")

    assert anna.client.get(unsent["url"]).getvalue() == b"a"
    assert boris.client.get(unsent["url"]).status_code == 404
    assert clara.client.get(sent["url"]).status_code == 404
    assert Client().get(sent["url"]).status_code == 401
    upload(clara, chat, "c.txt", b"c", 404)
    boris.say(chat, "", 404, files=[unsent["id"]])
    anna.say(channel_of(anna), "", 404, files=[unsent["id"]])


@pytest.mark.parametrize("extra", [1, 1_000_000])
def test_the_size_limit_is_stated(anna, chat, settings, stored, extra):
    settings.TIDECHAT_MAX_UPLOAD_MB = 1
    refusal = upload(anna, chat, "big", b"x" * (1024 * 1024 + extra), 413)
    assert "1 MB" in refusal["error"]["message"]
    assert stored() == []


@pytest.mark.parametrize("how", ["pruned", "deleted", "chat deleted"])
def test_a_file_goes_with_its_message(anna, chat, stored, how):
    file = send_file(anna, chat, "a.png", picture(10, 10))
    assert len(stored()) == 2

    if how == "pruned":
        trim(chat, 2)
        sweep.sweep()
    else:
        anna.delete(f"/chats/{chat}" + ("/messages/1" if how == "deleted" else ""))

    assert anna.client.get(file["thumbnail_url"]).status_code == 404
    assert stored() == []


def test_a_file_stays_while_any_message_holds_it(anna, chat):
    ticket = upload(anna, chat, "a.txt", b"a")["id"]
    anna.say(chat, "", files=[ticket])
    url = anna.say(chat, "", files=[ticket])["files"][0]["url"]

    anna.delete(f"/chats/{chat}/messages/1")

    assert anna.client.get(url).getvalue() == b"a"


def test_an_unsent_file_goes_after_two_days(anna, chat, stored, monkeypatch):
    ticket = upload(anna, chat, "unsent.txt", b"a")["id"]
    send_file(anna, chat, "sent.txt", b"b")
    assert sweep.sweep() == 0

    monkeypatch.setattr(file_uses, "now_ms", lambda: now_ms() + UNSENT_SECONDS * 1000)

    assert sweep.sweep() == 1
    assert [path.read_bytes() for path in stored()] == [b"b"]
    assert anna.say(chat, "", 404, files=[ticket])["error"]["code"] == "unknown_file"


def test_a_running_backup_keeps_files_until_the_next_sweep(anna, chat, stored):
    send_file(anna, chat, "a.txt", b"a")
    backup = Lock("backup", seconds=60)
    backup.acquire()

    anna.delete(f"/chats/{chat}/messages/1")

    assert len(stored()) == 1
    backup.release()
    assert sweep.sweep() == 1


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        *[
            (name, name)
            for name in ["会議\u3000メモ.txt", "10.15\u202fAM.png", "می\u200cخواهم.txt"]
        ],
        ("R&amp;D\xa0👩\u200d💻.txt", "R&amp;D\xa0👩\u200d💻.txt"),
        ("27%22 screen.txt", '27" screen.txt'),
        ("a\u202etxt.exe", "atxt.exe"),
    ],
)
def test_a_file_keeps_its_name(anna, chat, sent, kept):
    file = send_file(anna, chat, sent, b"a")
    assert file["name"] == kept
    header = anna.client.get(file["url"])["Content-Disposition"]
    assert parse_header_parameters(header)[1]["filename"] == kept


def preview_of(caller, chat, image, kind):
    data = BytesIO()
    image.save(data, kind)
    file = send_file(caller, chat, "picture", data.getvalue())
    return Image.open(BytesIO(caller.client.get(file["thumbnail_url"]).getvalue()))


@pytest.mark.parametrize("ink", ["black", "white"])
def test_a_transparent_drawing_stands_out_from_its_ground(anna, chat, ink):
    drawing = Image.new("RGBA", (40, 40))
    drawing.paste(ink, (0, 0, 20, 40))
    preview = preview_of(anna, chat, drawing, "PNG")
    grey = preview.convert("L")
    assert preview.mode == "RGB" and abs(grey.getpixel((5, 5)) - grey.getpixel((35, 5))) > 200


@pytest.mark.parametrize(
    ("mode", "grey", "kind"),
    [("I;16", 0x8000, "PNG"), ("RGB", "#808080", "HEIF"), ("RGB", "#808080", "AVIF")],
)
def test_other_kinds_of_picture_get_a_true_preview(anna, chat, mode, grey, kind):
    preview = preview_of(anna, chat, Image.new(mode, (1200, 900), grey), kind)
    assert preview.size == (800, 600)
    assert preview.convert("L").getpixel((5, 5)) == pytest.approx(128, abs=4)
