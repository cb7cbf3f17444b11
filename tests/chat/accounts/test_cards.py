from chat.accounts.erasure import erase
from chat.factories import UserFactory
from chat.identity.presence import mark_online


def test_it_has_the_zone_and_presence_and_no_address(anna, boris):
    boris.user.email = "boris@example.com"
    boris.user.save()
    boris.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    mark_online([boris.id])
    anna.put("/me/blocks/boris")

    card = anna.get(f"/users/{boris.id}/profile")

    assert (card["time_zone"], card["online"], card["blocked"]) == ("Asia/Tokyo", True, True)
    assert "example.com" not in str(card)
    assert not boris.get(f"/users/{anna.id}/profile")["blocked"]


def test_a_bot_names_its_owner_and_a_deleted_account_nothing(anna, boris):
    bot = UserFactory(is_bot=True, bot_owner=anna.user)
    mark_online([boris.id])
    erase(boris.id)

    gone = anna.get(f"/users/{boris.id}/profile")

    assert anna.get(f"/users/{bot.pk}/profile")["bot_owner"]["username"] == "anna"
    assert (gone["name"], gone["is_deleted"], gone["online"]) == ("Deleted account", True, False)
    anna.get(f"/users/{bot.pk + 1}/profile", status=404)
