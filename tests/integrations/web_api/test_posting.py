import time

from chat.history import read
from chat.history.trim import trim
from integrations.models import ImportedChat, ImportedPerson
from integrations.slack import ids
from tests.integrations.bots import APPROVAL, button, user_id
from tests.integrations.webhooks.test_endpoint import Hook
from tests.people import channel_of


def test_a_message_is_posted_changed_and_deleted_by_its_ts(anna, bot, room, channel):
    text = f"*Hi* <@{user_id(anna)}>, see <#{channel}|night-ops> &lt;b&gt; <https://a.example|it>"
    posted = bot.slack("chat.postMessage", channel=channel, text=text)
    (shown,) = anna.read(room)["messages"]
    assert shown["text"] == "**Hi** @anna, see #night-ops <b> [it](https://a.example)"
    assert (shown["author"], shown["mentions"]) == ("robot", [anna.id])
    assert "<b>" not in shown["html"]
    assert (posted["message"]["text"], posted["message"]["user"]) == (text, bot.slack_id)
    assert abs(float(posted["ts"]) - time.time()) < 60

    here = {"channel": channel, "ts": posted["ts"]}
    assert bot.slack("chat.update", **here, text="Bye")["ts"] == posted["ts"]
    assert anna.texts(room) == ["Bye"] and "edited" in bot.history(channel)[0]
    link = bot.slack("chat.getPermalink", channel=channel, message_ts=posted["ts"])["permalink"]
    assert link.endswith(f"/chats/{room}?at=1")
    bot.slack("chat.delete", **here)
    assert bot.history(channel) == []
    assert bot.error("chat.update", **here, text="again") == "message_not_found"


def test_posting_needs_no_sql(bot, channel, django_assert_num_queries):
    bot.slack("chat.postMessage", channel=channel, text="first")
    with django_assert_num_queries(0):
        bot.slack("chat.postMessage", channel=channel, text="*second*")


def test_a_channel_is_given_by_name_and_a_person_by_id_or_name(anna, bot, room, channel):
    for name in ("night-ops", "#night-ops", "#Night ops"):
        assert bot.slack("chat.postMessage", channel=name, text="a")["channel"] == channel
    direct = bot.slack("chat.postMessage", channel=user_id(anna), text="one")["channel"]
    assert bot.slack("chat.postMessage", channel="@anna", text="two")["channel"] == direct
    assert direct[0] == "D" and anna.texts(ids.find_chat(direct)) == ["one", "two"]


def test_refusals(anna, bot, room, channel):
    channel_of(anna, title="open"), channel_of(anna, title="hidden", private=True)
    anna.say(room, "mine")
    hers = {"channel": channel, "ts": bot.history(channel)[0]["ts"]}

    def post(**args):
        return bot.error("chat.postMessage", **{"channel": channel, "text": "a"} | args)

    assert post(channel="open") == "not_in_channel"
    assert post(channel="hidden") == post(channel="C404") == "channel_not_found"
    assert post(text="") == "no_text"
    assert post(blocks="[{") == "invalid_blocks"
    assert post(thread_ts="1700000000.000001") == "thread_not_found"
    assert bot.error("chat.update", **hers, text="x") == "cant_update_message"
    assert bot.error("chat.delete", **hers) == "cant_delete_message"
    anna.patch(f"/chats/{room}", {"archived": True})
    assert post() == "is_archived"


def test_imported_ids_work_both_ways_and_in_webhooks(anna, bot, room):
    ImportedPerson.objects.create(source="slack", key="U024BE7LH", user=anna.user)
    ImportedChat.objects.create(source="slack", key="C024BE91L", chat_id=room)
    text = "<@U024BE7LH> <#C024BE91L|night-ops>"
    posted = bot.slack("chat.postMessage", channel="C024BE91L", text=text)
    assert (posted["channel"], posted["message"]["text"]) == ("C024BE91L", text)
    assert bot.slack("users.info", user="U024BE7LH")["user"]["name"] == "anna"

    Hook(anna, room).send(text="<@U024BE7LH> <#C024BE91L>")
    last = anna.read(room)["messages"][-1]
    assert (last["text"], last["mentions"]) == ("@anna #night-ops", [anna.id])


def test_a_thread_goes_on_when_its_root_is_pruned(anna, bot, room, channel):
    root = bot.slack("chat.postMessage", channel=channel, text="root")["ts"]
    reply = bot.slack("chat.postMessage", channel=channel, text="one", thread_ts=root)
    assert reply["message"]["thread_ts"] == root
    trim(room, 2)
    bot.slack("chat.postMessage", channel=channel, text="two", thread_ts=root, reply_broadcast=True)
    shown = anna.read(room)["messages"]
    assert [(one["thread"], one["also_to_chat"]) for one in shown] == [(1, False), (1, True)]


def test_blocks_are_stored_once_and_read_back(anna, bot, room, channel):
    posted = bot.slack("chat.postMessage", channel=channel, text="Deploy?", blocks=APPROVAL)
    assert (posted["message"]["text"], posted["message"]["blocks"]) == ("Deploy?", APPROVAL)
    assert read.page(room).stored[0].count(b"is ready") == 1

    bot.slack("chat.update", channel=channel, ts=posted["ts"], text="Done")
    (shown,) = anna.read(room)["messages"]
    assert (shown["text"], shown["extra"]) == ("Done", {})


def test_an_update_keeps_the_attachments_that_it_does_not_name(bot, channel):
    row = {"type": "actions", "block_id": "b", "elements": [button("Ack", "ack")]}
    attachment = {"color": "danger", "pretext": "Look", "text": "Disk\nfull", "blocks": [row]}
    ts = bot.slack("chat.postMessage", channel=channel, text="a", attachments=[attachment])["ts"]
    message = bot.slack("chat.update", channel=channel, ts=ts, text="b")["message"]
    assert message["text"] == "b" and message["attachments"][0].items() >= attachment.items()


def test_an_edit_through_our_api_leaves_the_layout_behind(bot, room, channel):
    bot.slack("chat.postMessage", channel=channel, blocks=APPROVAL)
    assert bot.patch(f"/chats/{room}/messages/1", {"text": "Over"})["html"] == "<p>Over</p>\n"


def test_only_a_bot_posts_under_another_name(anna, bot, room, channel):
    for caller in (bot, anna):
        args = {"channel": channel, "text": "a", "username": "The boss"}
        caller.client.post("/slack/api/chat.postMessage", args)
    names = [one["author_name"] for one in anna.read(room)["messages"]]
    assert names == ["The boss", anna.user.name]
