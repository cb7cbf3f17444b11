import msgspec
import pytest

from chat.history.trim import trim
from chat.storage.client import redis
from tests.vk_pipeline.harness import records, texts
from vk_pipeline.payloads import MAX_ID, Batch
from vk_pipeline.vk.objects import Message, Messages
from vk_pipeline.worker import posted
from vk_pipeline.worker.posting import erase_if_deleted, post


@pytest.fixture
def community(link):
    return link(group_id=7)


@pytest.fixture
def chat_id(community):
    return community.chat_id


def batch(*ids):
    return Batch(message_ids=list(ids), preview_length=0, extended=True, fields=[], group_id=7)


def messages(*ids, text="secret words {}"):
    return Messages([Message(each, 5, 5, 1_700_000_000, text=text.format(each)) for each in ids])


def test_a_crash_within_a_batch_repeats_nothing(community, chat_id, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(posted, "mark", lambda batch: None)
        post(community, batch(1, 2), messages(1, 2, text="{}"))
    post(community, batch(1, 2, 3), messages(3, 2, 1, text="{}"))
    assert texts(chat_id) == ["1", "2", "3"]


def test_posted_ids_are_remembered_by_conversation(community, chat_id):
    ids = [1, 255, 256, MAX_ID]
    post(community, batch(*ids, 7), messages(*ids))
    assert posted.unposted(batch(*ids, 257, 7, 2, 2)) == [2, 7, 257]
    conversation = msgspec.structs.replace(batch(1), message_ids=[], cmids=[1], peer_id=9)
    assert posted.unposted(conversation) == [1]


def test_a_late_message_keeps_its_time_and_broken_text_is_mended(community, chat_id):
    post(community, batch(1), messages(1, text="@channel \x00\ud83d"))
    [record] = records(chat_id)
    assert (record.sent_at, record.body.text) == (1_700_000_000_000, "@channel ��")
    assert record.body.mentions == []


def test_pruning_leaves_no_copy_of_the_text(community, chat_id):
    def holders():
        redis().config_set("rdbcompression", "no")
        return [key for key in redis().scan_iter() if b"secret words" in redis().dump(key)]

    post(community, batch(1), messages(1))
    try:
        assert len(holders()) == 1
        trim(chat_id, 2)
        assert holders() == []
    finally:
        redis().config_set("rdbcompression", "yes")


def test_text_posted_into_a_deleted_channel_is_erased(community, chat_id):
    for each in (chat_id, chat_id + 1):
        community.chat_id = each
        post(community, batch(each), messages(each))
        erase_if_deleted(each)
    assert (len(texts(chat_id)), texts(chat_id + 1)) == (1, [])
