"""Starting, joining and managing chats."""

from tests.browser.presses.table import button, confirmation, control, filled, item
from tests.browser.rooms.shell import details
from tests.people import Caller, channel_of, direct_of

DETAILS = "static/js/rooms/details"


def actions_for_boris(scene):
    box = details(scene.in_chat(), "Members")
    button(box, "Actions for Boris Lind").click()
    return box


def webhooks(page):
    button(details(page), "Webhooks").click()
    return page.get_by_role("dialog", name="Webhooks")


@control("static/js/rooms/open.js")
def create_a_channel(scene):
    page = scene.at("/")
    button(page.locator("#sidebar"), "New channel").click()
    return button(filled(page.get_by_role("dialog"), title="quay"), "Create the channel")


@control("static/js/rooms/open.js", again=True)
def start_a_group(scene):
    page = scene.at("/")
    button(page.locator("#sidebar"), "New chat").click()
    page.get_by_role("combobox").fill(f"{scene.boris.username}, {Caller().username}")
    return button(page, "Start the chat")


@control("static/js/rooms/parts.js")
def join_from_the_list(scene):
    channel_of(scene.boris, title="tides")
    page = scene.at("/")
    button(page.locator("#sidebar"), "Browse channels").click()
    return button(page.get_by_role("dialog"), "Join tides")


@control("templates/chat/join.html")
def join_from_the_channels_page(scene):
    return scene.at(f"/chats/{channel_of(scene.boris)}").locator("#main form button")


@control("templates/rooms/invitation.html")
def accept_an_invite_link(scene):
    token = scene.anna.post(f"/chats/{scene.chat}/invite-links", {})["token"]
    return button(scene.at(f"/join/{token}", scene.outsider), "Join the channel")


@control(f"{DETAILS}/context.js")
def archive(scene):
    return confirmation(details(scene.in_chat()), "Archive")


@control(f"{DETAILS}/exits.js")
def leave(scene):
    return confirmation(details(scene.in_chat()), "Leave")


@control(f"{DETAILS}/exits.js")
def delete_a_chat(scene):
    return confirmation(details(scene.in_chat()), "Delete", "Delete for everyone")


@control(f"{DETAILS}/exits.js")
def block(scene):
    return confirmation(details(scene.at(f"/chats/{direct_of(scene.anna, scene.boris)}")), "Block")


@control(f"{DETAILS}/exits.js")
def unblock(scene):
    direct = direct_of(scene.anna, scene.boris)
    scene.anna.put("/me/blocks/boris")
    return button(details(scene.at(f"/chats/{direct}")), "Unblock")


@control(f"{DETAILS}/member-actions.js")
def add_people(scene):
    add = confirmation(details(scene.in_chat(), "Members"), "Add people", "Add")
    add.page.get_by_role("combobox", name="Find people").fill(scene.outsider.username)
    return add


@control(f"{DETAILS}/member-actions.js")
def make_an_admin(scene):
    return item(actions_for_boris(scene), "Make an admin")


@control(f"{DETAILS}/member-actions.js")
def remove_a_member(scene):
    box = actions_for_boris(scene)
    item(box, "Remove from this chat").click()
    return button(box.page, "Remove")


@control(f"{DETAILS}/invite-links.js")
def create_an_invite_link(scene):
    return button(details(scene.in_chat(), "Invite links"), "Create a link")


@control(f"{DETAILS}/invite-links.js")
def revoke_the_first_of_two_invite_links(scene):
    for _ in range(2):
        scene.anna.post(f"/chats/{scene.chat}/invite-links", {})
    return button(details(scene.in_chat(), "Invite links"), "Revoke").first


@control("static/js/integrations/webhooks.js")
def add_a_webhook(scene):
    box = webhooks(scene.in_chat())
    box.get_by_label("Name of the new webhook").fill("alerts")
    return button(box, "Add")


@control("static/js/integrations/webhooks.js")
def remove_a_webhook(scene):
    scene.anna.post(f"/chats/{scene.chat}/webhooks", {"name": "alerts"})
    return confirmation(webhooks(scene.in_chat()), "Remove alerts", "Remove")


@control("static/js/integrations/webhooks.js")
def take_a_webhook_over(scene):
    scene.boris.post(f"/chats/{scene.chat}/webhooks", {"name": "alerts"})
    return confirmation(webhooks(scene.in_chat()), "Take over")
