"""Writing, and what is done to a message."""

from chat.history.append import append
from chat.history.record import Body
from tests.browser.presses.table import button, control, item
from vk_pipeline.models import Community

ACTIONS = "static/js/messages/actions.js"


def reaction(scene):
    return scene.in_chat().locator("#timeline .reaction")


def thread_of(scene, root):
    message = scene.toolbar_of(root)
    button(message, "Answer in a thread").click()
    return message.page


@control("static/js/stores/outbox.js")
def send(scene):
    page = scene.in_chat()
    page.locator("#composer-text").fill("hello")
    return button(page, "Send")


@control(ACTIONS)
def edit(scene):
    page = scene.menu_of(scene.says(scene.anna))
    item(page, "Edit").click()
    page.get_by_label("Edit the message").fill("corrected")
    return button(page, "Save")


@control(ACTIONS)
def delete(scene):
    page = scene.menu_of(scene.says(scene.anna))
    item(page, "Delete").click()
    return button(page, "Delete")


@control(ACTIONS)
def react(scene):
    scene.boris.put(f"/chats/{scene.chat}/messages/{scene.says(scene.boris)}/reactions/👍")
    return reaction(scene)


@control(ACTIONS)
def take_a_reaction_back(scene):
    scene.anna.put(f"/chats/{scene.chat}/messages/{scene.says(scene.boris)}/reactions/👍")
    return reaction(scene)


@control(ACTIONS)
def pin(scene):
    return item(scene.menu_of(scene.says(scene.boris)), "Pin")


@control(ACTIONS)
def unpin(scene):
    seq = scene.says(scene.boris)
    scene.anna.put(f"/chats/{scene.chat}/messages/{seq}/pin")
    return item(scene.menu_of(seq), "Unpin")


@control("static/js/chat/thread.js")
def follow_a_thread(scene):
    return button(thread_of(scene, scene.says(scene.boris)), "Follow")


@control("static/js/chat/thread.js")
def leave_a_thread(scene):
    root = scene.says(scene.boris)
    scene.says(scene.anna, thread=root)
    return button(thread_of(scene, root), "Leave the thread")


@control("static/js/vk/reply-dialog.js")
def reply_on_vk(scene):
    Community.objects.create(group_id=1, chat_id=scene.chat, token="token").desk.delete()
    body = Body(text="Are you open?", extra={"vk": {"group_id": 1, "peer_id": 1}})
    page = scene.menu_of(append(scene.chat, body).seq)
    item(page, "Reply on VK").click()
    page.get_by_label("Your reply").fill("Until six.")
    return button(page, "Send to VK")


@control("static/js/vk/reply-dialog.js", again=True)
def reply_on_vk_later(scene):
    send_to_vk = reply_on_vk(scene)
    send_to_vk.page.get_by_role("dialog").get_by_label("Send later").fill("in 2 hours")
    return send_to_vk
