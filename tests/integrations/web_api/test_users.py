from tests.integrations.bots import user_id


def test_a_bot_learns_who_it_is(bot):
    me = bot.slack("auth.test")
    assert (me["user"], me["user_id"]) == ("robot", bot.slack_id)
    assert bot.slack("bots.info", bot=me["bot_id"])["bot"]["user_id"] == bot.slack_id
    assert bot.error("bots.info", bot="B404") == "bot_not_found"


def test_people_are_listed_without_addresses_and_found_by_one(anna, bot):
    anna.user.email = "anna@example.com"
    anna.user.save()
    listed = bot.slack("users.list")["members"]
    assert [(one["name"], one["is_bot"]) for one in listed] == [("anna", False), ("robot", True)]
    assert "anna@" not in str(listed)
    assert bot.slack("users.lookupByEmail", email="Anna@example.com")["user"]["id"] == user_id(anna)
    assert bot.error("users.lookupByEmail", email="b@example.com") == "users_not_found"


def test_a_profile_has_a_first_name_and_the_status(anna, bot):
    anna.user.display_name = "Anna van Berg"
    anna.user.save()
    anna.put("/me/status", {"text": "On holiday", "emoji": "🌴"})
    profile = bot.slack("users.info", user=user_id(anna))["user"]["profile"]
    assert (profile["first_name"], profile["last_name"]) == ("Anna", "van Berg")
    assert (profile["status_text"], profile["status_emoji"]) == ("On holiday", ":palm_tree:")
