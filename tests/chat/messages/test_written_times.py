from tests.people import channel_of


def test_a_text_with_a_time_keeps_the_zone_that_it_was_written_in(anna):
    chat = channel_of(anna)
    anna.patch("/me/settings", {"time_zone": "Europe/Berlin"})
    seqs = [anna.say(chat, text)["seq"] for text in ("call at 15:00", "call me", "call later")]
    anna.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    anna.patch(f"/chats/{chat}/messages/{seqs[2]}", {"text": "call at 3pm"})
    zones = [anna.get(f"/chats/{chat}/messages/{seq}")["time_zone"] for seq in seqs]
    assert zones == ["Europe/Berlin", None, "Asia/Tokyo"]


def test_only_the_first_such_text_needs_sql(anna, django_assert_num_queries):
    chat = channel_of(anna)
    anna.say(chat, "at 15:00")
    with django_assert_num_queries(0):
        anna.say(chat, "or at 16:00")
