from chat.factories import UserFactory


def test_suggestions_match_active_people_by_either_name(anna):
    UserFactory(username="annette", is_active=False)
    UserFactory(username="jo", display_name="Joanna")
    UserFactory(username="boris")
    assert [one["username"] for one in anna.get("/users?q=@ANN")["users"]] == ["anna", "jo"]
    assert anna.get("/users?q=%25")["users"] == []


def test_blocked_people_are_listed_for_the_blocker_alone(anna, boris):
    anna.put("/me/blocks/boris")
    assert [one["username"] for one in anna.get("/me/blocks")["users"]] == ["boris"]
    assert boris.get("/me/blocks")["users"] == []
