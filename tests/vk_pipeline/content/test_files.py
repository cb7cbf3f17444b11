import pytest
from django.core.files.storage import default_storage

from chat.files.store import path_of
from chat.files.sweep import sweep
from chat.history.trim import trim
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import records, texts
from vk_pipeline.demo import attachments
from vk_pipeline.demo.stand_in import StandIn
from vk_pipeline.desk.models import Picture
from vk_pipeline.worker import fetching


@pytest.fixture
def community(link):
    return link()


@pytest.fixture
def deliver(community, pipeline, rabbit):
    def through_the_pipeline(text="", **more):
        community.vk.receive(text, 77, **more)
        pipeline.start()
        rabbit.announce(community.group_id, [1])
        texts(community.chat_id, 1)
        return records(community.chat_id)[0].body

    return through_the_pipeline


def photo(url):
    return {"type": "photo", "photo": {"sizes": [{"url": url}]}}


def test_files_are_kept_here_until_their_message_is_pruned(community, deliver):
    body = deliver(attachments=[community.vk.attachment(each) for each in ("photo", "doc")])
    picture, document = body.files
    assert (body.text, picture.width, document.name) == ("", 604, "Заказ_1042 [копия].txt")
    with default_storage.open(path_of(document.id)) as stored:
        assert stored.read() == attachments.file("order.txt")
    wait_until(Picture.objects.exists)
    trim(community.chat_id, 2)
    sweep()
    assert not default_storage.exists(path_of(picture.id))


def test_a_forwards_photo_is_kept_and_a_quotes_is_not(stand_in, deliver):
    def foreign(name):
        return {"from_id": 77, "attachments": [photo(f"{stand_in.url}/files/{name}")]}

    body = deliver(reply_message=foreign("quoted.png"), fwd_messages=[foreign("passed.jpg")])
    assert [each.width for each in body.files] == [604]
    assert body.text.count("[Photo]") == 2


def test_what_may_not_or_cannot_be_fetched_stays_a_link(stand_in, community, deliver):
    changed = community.vk.attachment("doc")
    changed["doc"]["size"] += 1
    with StandIn() as elsewhere:
        urls = [
            f"{elsewhere.url}/files/a.jpg",
            f"{stand_in.url}/redirect/away?to={elsewhere.url}/files/b.jpg",
            f"{stand_in.url}/files/gone",
            f"{stand_in.url}/files/order.txt",
            stand_in.url + "/redirect/on?to=" * 4 + "/files/c.jpg",
        ]
        body = deliver(attachments=[*map(photo, urls), changed])
        assert not elsewhere.downloads
    assert body.files == []
    assert all(f"[Photo]({url})" in body.text for url in urls)
    assert "Заказ" in body.text


@pytest.mark.parametrize("limit", ["size", "time"])
def test_past_a_limit_the_message_comes_with_a_link(
    community, deliver, settings, monkeypatch, limit
):
    if limit == "size":
        settings.TIDECHAT_MAX_UPLOAD_MB = 0
    else:
        monkeypatch.setattr(fetching, "FILES_SECONDS", 0)
    body = deliver(attachments=[community.vk.attachment("photo")])
    assert body.files == []
    assert "parcel.jpg" in body.text


def test_an_overlong_chain_of_forwards_is_attached_whole(deliver):
    body = deliver(fwd_messages=[{"text": "word " * 800 + f"end{each}"} for each in range(10)])
    assert "end9" not in body.text
    with default_storage.open(path_of(body.files[0].id)) as stored:
        assert stored.read().endswith(b"end9")
