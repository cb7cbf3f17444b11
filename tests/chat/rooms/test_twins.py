from tests.people import channel_of


def similar(caller, query):
    return [chat["id"] for chat in caller.get(f"/similar-chats?{query}")["chats"]]


def test_a_channel_is_found_by_title_unless_it_is_a_secret(anna, boris):
    public = channel_of(anna, title="Night shift")
    private = channel_of(anna, title="night shift", private=True)
    channel_of(anna, title="night shifts")
    assert similar(anna, "title=+NIGHT++shift") == [public, private]
    assert similar(boris, "title=night+shift") == [public]


def test_a_group_is_found_by_exactly_its_people(anna, boris, clara):
    def group(maker, *members):
        return maker.post("/chats", {"kind": "group", "members": members})["id"]

    three, two = group(boris, "anna", "clara"), group(anna, "boris")
    group(boris, "clara")
    assert similar(anna, "members=Clara&members=boris") == [three]
    assert similar(anna, "members=boris") == [two]
    assert similar(anna, "members=clara") == []
