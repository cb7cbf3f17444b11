import pytest

from chat.identity import presence
from tests.people import Caller, channel_of


@pytest.fixture
def carla():
    return Caller("carla")


@pytest.fixture
def team(anna, boris, carla):
    return channel_of(anna, boris, carla, title="crew")


def mention_count(caller, chat_id):
    return next(one for one in caller.get("/chats")["chats"] if one["id"] == chat_id)["mentions"]


def test_here_mentions_the_members_who_are_online(anna, boris, carla, team):
    presence.mark_online([boris.id, Caller().id])
    sent = anna.say(team, "@Here lunch")
    assert (sent["mentions"], sent["mentions_channel"]) == ([boris.id], False)
    assert '<span class="mention">@Here</span>' in sent["html"]
    assert (mention_count(boris, team), mention_count(carla, team)) == (1, 0)

    presence.mark_online([carla.id])
    assert anna.patch(f"/chats/{team}/messages/1", {"text": "@here dinner"})["mentions"] == [
        boris.id
    ]
    assert anna.patch(f"/chats/{team}/messages/1", {"text": "never mind"})["mentions"] == []


def test_a_scheduled_here_means_those_online_when_it_is_sent(anna, boris, carla, team):
    entry = anna.post("/delayed", {"chat_id": team, "text": "@here go", "send_at": "in 2 hours"})
    presence.mark_online([carla.id])
    anna.post(f"/delayed/{entry['id']}/send")
    assert anna.read(team)["messages"][-1]["mentions"] == [carla.id]


def test_a_group_mentions_its_people_who_are_in_the_chat(anna, boris, team):
    anna.post("/mention-groups", {"name": "support", "members": ["boris", Caller().username]})
    sent = anna.say(team, "@support, not `@carla` or @sales")
    assert sent["mentions"] == [boris.id]
    assert sent["html"].count('class="mention"') == 1


def test_a_member_called_here_keeps_the_name(anna, boris):
    here = Caller("here")
    presence.mark_online([boris.id])
    assert anna.say(channel_of(anna, boris, here), "@here")["mentions"] == [here.id]


def test_only_public_channels_are_linked(anna, team):
    public = channel_of(Caller(), title="Design team")
    channel_of(anna, title="layoffs", private=True)
    assert anna.say(team, "#Design-Team, #layoffs #1")["html"] == (
        f'<p><a class="mention" href="/chats/{public}">#Design-Team</a>, #layoffs #1</p>\n'
    )


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("@", ["@boris", "@carla", "@channel", "@here", "@bosses"]),
        ("@BO", ["@boris", "@bosses"]),
        ("%23de", ["#design-team", "#video"]),
        ("%23lay", []),
        (":tada", ["🎉"]),
        ("word", []),
    ],
)
def test_completions(anna, team, typed, offered):
    Caller("bob")
    anna.post("/mention-groups", {"name": "bosses", "members": ["carla"]})
    anna.post("/mention-groups", {"name": "bots"})
    for title, private in [("Design team", False), ("video", False), ("layoffs", True)]:
        channel_of(anna, title=title, private=private)
    found = anna.get(f"/chats/{team}/completions?q={typed}")["completions"]
    assert [one["text"] for one in found] == offered


def test_a_large_channel_offers_a_few_people_with_the_exact_name_first(anna):
    crowd = [Caller(f"a{number}", display_name="Zed Ka") for number in range(9)]
    chat = channel_of(anna, *crowd, Caller("ka"))
    found = anna.get(f"/chats/{chat}/completions?q=@ka")["completions"]
    assert (len(found), found[0]["text"]) == (7, "@ka")
