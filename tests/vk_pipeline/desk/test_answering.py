from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.vk_pipeline.desk.conftest import path, queue, write


def warning(agent, shop, **answer):
    error = agent.post(path(shop, 7, "answers"), {"text": "No"} | answer, 409)["error"]
    assert error["code"] == "vk_check_first"
    return error["message"]


def test_an_answer_goes_into_the_thread_once_and_takes_the_conversation(shop, anna, boris):
    thread = write(shop, 7)
    answer = {"text": "Yes", "client_id": "a", "seen": thread}
    message = anna.post(path(shop, 7, "answers"), answer)["message"]
    assert (message["thread"], message["extra"]["vk_reply"]["peer_id"]) == (thread, 7)
    boris.post(path(shop, 7, "answers"), {"text": "Indeed"})
    assert anna.post(path(shop, 7, "answers"), answer)["message"]["seq"] == message["seq"]
    assert (queue(anna, shop)[0]["assignee"], queue(anna, shop)[0]["state"]) == ("anna", "answered")


def test_a_reply_by_the_message_lands_in_the_customers_thread(shop, anna):
    thread = write(shop, 7)
    for seq in (thread, write(shop, 7)):
        reply = anna.post(f"/chats/{shop.chat_id}/messages/{seq}/vk-reply", {"text": "Yes"})
        assert reply["message"]["thread"] == thread


def test_a_colleagues_answer_since_i_began_is_shown_before_mine_goes(shop, anna, boris):
    began = write(shop, 7)
    boris.say(shop.chat_id, "A note is no answer", thread=began)
    anna.post(path(shop, 7, "answers"), {"text": "One moment", "seen": began})
    anna.post(path(shop, 7, "answers"), {"text": "Until six", "seen": began})
    told = warning(boris, shop, seen=began, confirmed=True)
    assert f"{anna.user.name} has answered since you began: “Until six”" in told
    seen = queue(boris, shop)[0]["last_seq"]
    latest = write(shop, 7, "Until seven", out=True)
    assert "on VK since you began: “Until seven”" in warning(boris, shop, seen=seen)
    assert "No" not in boris.texts(shop.chat_id)
    boris.post(path(shop, 7, "answers"), {"text": "No", "seen": latest})


def test_of_two_answers_given_at_once_only_one_goes(shop, anna, boris):
    def answer(agent):
        url, body = f"/api/v1{path(shop, 7, 'answers')}", {"text": "Yes", "seen": seen}
        try:
            return agent.client.post(url, body, "application/json").status_code
        finally:
            connection.close()

    for _ in range(5):
        seen = write(shop, 7)
        with ThreadPoolExecutor() as pool:
            assert sorted(pool.map(answer, [anna, boris])) == [200, 409]


def test_a_colleague_who_is_writing_is_named(shop, anna, boris):
    write(shop, 7)
    write(shop, 8)
    boris.post(path(shop, 7, "typing"), {})
    assert warning(anna, shop) == f"{boris.user.name} is writing an answer too."
    anna.post(path(shop, 8, "answers"), {"text": "To somebody else"})
    anna.post(path(shop, 7, "answers"), {"text": "Anyway", "confirmed": True})
    boris.post(path(shop, 7, "answers"), {"text": "Done"})
    anna.post(path(shop, 7, "answers"), {"text": "Nobody is writing now"})


def test_what_reads_like_a_note_does_not_go_unasked(shop, anna):
    write(shop, 7)
    assert "internal note" in warning(anna, shop, text="@boris this one again")
    anna.post(path(shop, 7, "answers"), {"text": "Write to help@boris.example or @our_shop"})


def test_saved_answers_are_the_whole_desks(shop, anna, boris):
    saved = f"/chats/{shop.chat_id}/vk/saved-answers"
    first = anna.post(saved, {"title": " Opening\nhours ", "text": "Until six, {name}\n"})
    second = anna.post(saved, {"title": "Delivery", "text": "Tomorrow"})
    boris.put(f"{saved}/{second['id']}", {"title": "Delivery", "text": "Today"})
    assert [(one["title"], one["text"]) for one in boris.get(saved)["saved_answers"]] == [
        ("Delivery", "Today"),
        ("Opening hours", "Until six, {name}"),
    ]
    boris.delete(f"{saved}/{first['id']}")
    anna.put(f"{saved}/{first['id']}", {"title": "Gone", "text": "Gone"}, 404)
    for bad in [{"title": " "}, {"text": " "}, {"text": "\0"}, {"title": "x" * 81}]:
        anna.post(saved, {"title": "A", "text": "B"} | bad, 400)
    assert len(anna.get(saved)["saved_answers"]) == 1


def test_a_repeated_scheduling_tells_which_text_was_taken(shop, anna):
    write(shop, 7)
    later = {"send_at": "in 2 hours", "client_id": "once"}
    first = anna.post(path(shop, 7, "answers"), {"text": "Until six.", **later})["delayed"]
    again = anna.post(path(shop, 7, "answers"), {"text": "Until seven.", **later})["delayed"]
    assert (again["id"], again["text"]) == (first["id"], "Until six.")
