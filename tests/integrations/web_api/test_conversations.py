from tests.integrations.bots import user_id
from tests.people import channel_of


def test_a_bot_lists_public_channels_and_its_own_chats(anna, bot, room):
    channel_of(anna, title="Open")
    channel_of(anna, title="Hidden", private=True)
    channel_of(anna, bot, title="Ours", private=True)

    def listed(**args):
        reply = bot.slack("conversations.list", **args)
        return [(one["name"], one["is_member"]) for one in reply["channels"]], reply

    first, reply = listed(limit=1)
    rest, reply = listed(cursor=reply["response_metadata"]["next_cursor"])
    assert first + rest == [("night-ops", True), ("open", False)]
    assert reply["response_metadata"]["next_cursor"] == ""
    assert listed(types="private_channel,mpim")[0] == [("ours", True)]
    assert bot.error("conversations.list", types="all") == "invalid_types"


def test_create_invite_and_set_a_topic(anna, boris, bot):
    made = bot.slack("conversations.create", name="incident-7", is_private=True)["channel"]
    assert (made["is_private"], made["creator"]) == (True, bot.slack_id)
    assert bot.error("conversations.create", name="incident-7") == "name_taken"
    here = {"channel": made["id"]}
    bot.slack("conversations.invite", **here, users=f"{user_id(anna)},{user_id(boris)}")
    assert bot.error("conversations.invite", **here, users=user_id(anna)) == "already_in_channel"
    assert bot.error("conversations.invite", **here, users="U404") == "user_not_found"
    members = bot.slack("conversations.members", **here)["members"]
    assert members == [user_id(one) for one in (bot, anna, boris)]
    bot.slack("conversations.setTopic", **here, topic=f"Led by <@{user_id(anna)}>")
    assert bot.slack("conversations.info", **here)["channel"]["topic"]["value"] == "Led by @anna"


def test_joining_gives_a_members_rights_and_no_more(anna, bot):
    channel_of(anna, title="open")
    assert bot.error("conversations.history", channel="open") == "not_in_channel"
    assert bot.slack("conversations.join", channel="open")["channel"]["is_member"]
    assert bot.slack("conversations.join", channel="open")["warning"] == "already_in_channel"
    assert bot.error("conversations.setTopic", channel="open", topic="a") == "restricted_action"


def test_opening_again_gives_the_same_chat(anna, boris, clara, bot):
    def opened(*people):
        return bot.slack("conversations.open", users=list(map(user_id, people)))["channel"]

    assert opened(anna) == opened(anna) and opened(anna)["user"] == user_id(anna)
    larger, group = opened(anna, boris, clara), opened(anna, boris)
    assert group["is_mpim"] and opened(boris, anna)["id"] == group["id"] != larger["id"]


def test_a_topic_keeps_the_address_of_a_link(bot):
    bot.slack("conversations.create", name="incident")
    topic = "<https://wiki.example/disk|Runbook> at <http://wiki.example|wiki.example>"
    shown = bot.slack("conversations.setTopic", channel="incident", topic=topic)["channel"]["topic"]
    assert shown["value"] == "Runbook (https://wiki.example/disk) at wiki.example"
