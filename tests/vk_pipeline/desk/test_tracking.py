import pytest
from django.db import connection
from django.db.models.deletion import Collector

from chat.factories import ChatFactory
from chat.history.read import scan
from chat.storage.client import redis
from chat.storage.clock import now_ms
from retention.models import ChatPolicy
from retention.prune import Options, prune
from tests.vk_pipeline.desk.conftest import conversation, from_vk, png, write
from vk_pipeline import replies
from vk_pipeline.desk import pictures, switching, tracking
from vk_pipeline.desk.filing import filing
from vk_pipeline.desk.models import Answer, Conversation, Desk, Picture


def threads(community):
    return [entry.record.body.thread for entry in scan(community.chat_id)]


def answer(agent, community, seq):
    path = f"/chats/{community.chat_id}/messages/{seq}/vk-reply"
    return agent.post(path, {"text": "Yes"})["message"]["seq"]


def test_namesakes_get_a_thread_each(shop):
    with filing(shop) as file:
        for number, peer_id in enumerate([7, 8, 7]):
            file(from_vk(shop, peer_id), str(number))
    write(shop, 8)
    assert threads(shop) == [None, None, 1, 2]


def test_a_crash_after_the_first_message_makes_no_second_thread(shop):
    def store(*client_ids, then=lambda: None):
        with filing(shop) as file:
            for client_id in client_ids:
                file(from_vk(shop, 7), client_id)
            then()

    with pytest.raises(ZeroDivisionError):
        store("a", then=lambda: 1 / 0)
    assert not Conversation.objects.exists()
    store("b", "a")
    assert threads(shop) == [None, 1]


def test_only_an_answer_ends_the_wait_and_a_new_message_begins_another(shop, anna):
    first = write(shop, 7, at=1000)
    write(shop, 7, at=2000)
    anna.say(shop.chat_id, "Who knows?", thread=first)
    assert (conversation(shop, 7).state, conversation(shop, 7).waiting_since) == ("waiting", 1000)
    answer(anna, shop, first)
    assert conversation(shop, 7).state == "answered"
    write(shop, 7, at=3000)
    assert (conversation(shop, 7).state, conversation(shop, 7).waiting_since) == ("waiting", 3000)
    write(shop, 7, "Given on VK itself", out=True)
    assert conversation(shop, 7).state == "answered"
    assert [one.waited_since for one in Answer.objects.order_by("seq")] == [1000, 3000]


def test_messages_that_are_caught_up_late_count_in_the_order_written(shop):
    write(shop, 7, at=2000)
    write(shop, 7, at=1000, out=True)
    write(shop, 8, at=2000, out=True)
    write(shop, 8, at=1000)
    assert [conversation(shop, peer).state for peer in (7, 8)] == ["waiting", "answered"]


@pytest.mark.parametrize("noticed_while_pending", [True, False])
@pytest.mark.parametrize("fate", ["failed", "deleted"])
def test_an_answer_that_never_went_leaves_the_customer_waiting(
    shop, anna, fate, noticed_while_pending
):
    seq = answer(anna, shop, write(shop, 7, at=1000))
    if noticed_while_pending:
        assert conversation(shop, 7).state == "answered"
    if fate == "failed":
        replies.settle(shop.chat_id, seq, "VK said no")
    else:
        anna.delete(f"/chats/{shop.chat_id}/messages/{seq}")
    assert (conversation(shop, 7).state, conversation(shop, 7).waiting_since) == ("waiting", 1000)
    assert not Answer.objects.exists()


def test_the_wait_lasts_until_the_first_answer_that_went(shop, anna):
    asked = write(shop, 7, at=1000)
    failed, sent = answer(anna, shop, asked), answer(anna, shop, asked)
    tracking.current(shop.chat_id)
    replies.settle(shop.chat_id, failed, "VK said no")
    replies.settle(shop.chat_id, sent, "")
    assert conversation(shop, 7).state == "answered"
    assert list(Answer.objects.values_list("seq", "waited_since", "pending")) == [
        (sent, 1000, False)
    ]


def test_a_feed_stays_a_feed_until_it_is_switched_and_then_nobody_is_forgotten(shop, anna):
    shop.desk.delete()
    write(shop, 7)
    unanswered = write(shop, 7)
    answer(anna, shop, write(shop, 8))
    shop.save()
    assert (threads(shop), Desk.objects.count()) == ([None] * 4, 0)

    switching.switch_on(shop)
    assert [conversation(shop, peer).state for peer in (7, 8)] == ["waiting", "answered"]
    write(shop, 7)
    assert threads(shop)[-1] == unanswered


def test_another_channel_starts_with_no_conversations(shop):
    write(shop, 8)
    write(shop, 7)
    shop.chat = ChatFactory()
    shop.save()
    write(shop, 7)
    assert threads(shop) == [None]
    assert list(Conversation.objects.values_list("peer_id", "thread")) == [(7, 1)]


@pytest.mark.parametrize("what", ["desk", "chat", "community"])
def test_a_batch_that_is_filed_while_the_desk_is_being_deleted_goes_with_it(shop, what):
    write(shop, 7)
    deletion = Collector(connection.alias)
    deletion.collect([shop if what == "community" else getattr(shop, what)])
    write(shop, 7, out=True)
    write(shop, 8)
    pictures.keep(shop, 8, png())
    deletion.delete()
    assert [model.objects.count() for model in (Desk, Conversation, Answer, Picture)] == [0] * 4


def test_history_that_a_failover_undid_takes_its_threads_along(shop):
    write(shop, 7)
    redis().flushall()
    write(shop, 8)
    write(shop, 7)
    assert threads(shop) == [None, None]


def test_pruning_removes_the_name_and_the_picture(shop):
    write(shop, 7, name="Zinaida Rare")
    kept = write(shop, 8)
    for peer_id in pictures.wanted(shop, [7, 8, 9]):
        pictures.keep(shop, peer_id, png())
    assert (Picture.objects.count(), pictures.wanted(shop, [7, 8])) == (2, set())
    for _ in range(20):
        write(shop, 8)

    ChatPolicy.objects.create(chat=shop.chat, type="count", value=10)
    assert prune([shop.chat_id], Options(skip_grace=True)).removed
    assert list(Conversation.objects.values_list("peer_id", "thread")) == [(8, kept)]
    assert Picture.objects.get().conversation.peer_id == 8
    assert not any(b"Zinaida" in entry.record.encode() for entry in scan(shop.chat_id))


def test_what_is_no_picture_is_not_kept_and_an_old_one_is_wanted_again(shop):
    write(shop, 7)
    pictures.keep(shop, 7, b"<svg onload=alert(1)>")
    assert not Picture.objects.exists()
    pictures.keep(shop, 7, png())
    Picture.objects.update(fetched_at=now_ms() - pictures.FRESH_MS - 1)
    assert pictures.wanted(shop, [7]) == {7}
