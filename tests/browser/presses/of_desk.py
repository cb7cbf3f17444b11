from chat.history.append import append
from chat.history.record import Body
from tests.browser.presses.table import button, confirmation, control, filled, item
from vk_pipeline.models import Community

CUSTOMER = "static/js/vk/desk/customer.js"
SAVED = "static/js/vk/desk/saved.js"


def linked(scene):
    community = Community.objects.create(group_id=1, chat_id=scene.chat, token="token")
    append(scene.chat, Body(text="Are you open?", extra={"vk": {"group_id": 1, "peer_id": 1}}))
    return community


def at_the_desk(scene, before=lambda vk: None):
    linked(scene)
    before(f"/chats/{scene.chat}/vk")
    page = scene.at(f"/chats/{scene.chat}/desk?peer=1")
    button(page, "Send to VK").wait_for()
    return page


def saved_answers(scene):
    saved = {"title": "Hours", "text": "Until six."}
    page = at_the_desk(scene, lambda vk: scene.anna.post(f"{vk}/saved-answers", saved))
    button(page, "Saved answers").click()
    return page


@control("static/js/vk/desk/switching.js")
def switch_to_the_desk(scene):
    linked(scene).desk.delete()
    return confirmation(scene.in_chat(), "Desk", "Switch to the desk")


@control("static/js/vk/desk/sending.js")
def answer_a_customer(scene):
    page = at_the_desk(scene)
    page.get_by_role("textbox", name="Answer on VK").fill("Until six.")
    return button(page, "Send to VK")


@control("static/js/vk/desk/sending.js", again=True)
def answer_a_customer_later(scene):
    schedule = confirmation(answer_a_customer(scene).page, "Send later", "Schedule")
    filled(schedule.page, send_at="in 2 hours")
    return schedule


@control(CUSTOMER)
def take_a_conversation(scene):
    return button(at_the_desk(scene), "Take")


@control(CUSTOMER)
def give_a_conversation_up(scene):
    anna = {"username": "anna"}
    page = at_the_desk(scene, lambda vk: scene.anna.put(f"{vk}/conversations/1/assignee", anna))
    button(page, "More about this conversation").click()
    return item(page, "Leave it to anybody")


@control(CUSTOMER)
def close_a_conversation(scene):
    return button(at_the_desk(scene), "Close")


@control(CUSTOMER)
def reopen_a_conversation(scene):
    page = at_the_desk(scene, lambda vk: scene.anna.post(f"{vk}/conversations/1/close", {}))
    return button(page, "Reopen")


@control(SAVED)
def add_a_saved_answer(scene):
    save = confirmation(saved_answers(scene), "New saved answer", "Save")
    filled(save.page.get_by_role("dialog").last, title="Delivery", text="Tomorrow.")
    return save


@control(SAVED)
def edit_a_saved_answer(scene):
    return confirmation(saved_answers(scene), "Edit “Hours”", "Save")


@control(SAVED)
def delete_a_saved_answer(scene):
    return confirmation(saved_answers(scene), "Delete “Hours”", "Delete")


@control("static/js/vk/desk/settings.js")
def set_the_desks_hours(scene):
    page = at_the_desk(scene)
    button(page, "About this desk").click()
    item(page, "Hours and deadline").click()
    return button(page, "Save")
