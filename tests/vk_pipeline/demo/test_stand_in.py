import pytest


@pytest.fixture
def call(stand_in):
    vk = stand_in.add_community(7)
    basics = {"group_id": "7", "access_token": vk.token, "v": "5.199"}

    def error_code(method, **form):
        return (
            stand_in.answer(f"/method/{method}", basics | form).get("error", {}).get("error_code")
        )

    return error_code


def test_it_enforces_vks_limits(call):
    assert call("messages.getById", message_ids=",".join(["1"] * 100)) is None
    assert call("messages.getById", message_ids=",".join(["1"] * 101)) == 100
    assert call("messages.send", peer_id="1", random_id="1", message="x" * 9001) == 914
    assert call("messages.send", peer_id="1", random_id=str(2**31), message="x") == 100
    assert call("messages.getById", message_ids="1", access_token="wrong") == 5
    assert call("wall.post") == 3


def test_the_twenty_first_request_in_a_second_is_refused(call):
    assert [call("messages.getById", message_ids="1") for _ in range(21)] == [None] * 20 + [6]
