import json

import pytest

from vk_pipeline.payloads import Announcement, Batch, Malformed, decode

OPTIONS = {"preview_length": 0, "extended": True, "fields": [], "group_id": 1}


@pytest.mark.parametrize(
    "body",
    [b'{"group_id": 7, "message_id": 9}', b'{"group_id": "7", "message_id": "9", "more": []}'],
)
def test_an_announcement_is_read_as_producers_write_it(body):
    assert decode(body, Announcement) == Announcement(7, 9)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "truncated"),
        (b"\xff\xfe", "malformed"),
        (b"[7, 9]", "Expected `object`"),
        (b'{"group_id": 7}', "message_id"),
        (b'{"group_id": -7, "message_id": 9}', "group_id"),
        (b'{"group_id": true, "message_id": 9}', "group_id"),
        (b'{"group_id": 7, "message_id": 1.5}', "message_id"),
        (b'{"group_id": 7, "message_id": 0}', "needs `peer_id` and `cmid`"),
        (b'{"group_id": 7, "message_id": 9007199254740992}', "message_id"),
        pytest.param(b'{"x": ' + b"[" * 60_000, "recursion", id="deep"),
        pytest.param(b" " * 70_000, "longer than", id="long"),
    ],
)
def test_a_malformed_announcement_names_its_fault(body, cause):
    with pytest.raises(Malformed, match=cause):
        decode(body, Announcement)


@pytest.mark.parametrize(
    "ids",
    [
        {"message_ids": []},
        {"message_ids": list(range(1, 102))},
        {"cmids": [1]},
        {"message_ids": [1], "cmids": [1], "peer_id": 2_000_000_001},
    ],
)
def test_a_batch_that_vk_would_refuse_is_malformed(ids):
    with pytest.raises(Malformed, match="message_ids"):
        decode(json.dumps(ids | OPTIONS).encode(), Batch)
