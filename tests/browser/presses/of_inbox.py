from tests.browser.presses.table import button, control, item


def inbox(scene):
    scene.says(scene.boris, "@anna hello")
    page = scene.at("/")
    page.locator(".inbox-card").wait_for()
    return page


@control("static/js/inbox/card.js")
def finish_the_first_of_two_entries(scene):
    direct = scene.boris.post("/chats", {"kind": "direct", "members": [scene.anna.username]})
    scene.boris.say(direct["id"], "hello")
    scene.says(scene.boris, "@anna hello")
    return button(scene.at("/"), "Done").first


@control("static/js/inbox/all-read.js")
def mark_all_read(scene):
    return button(inbox(scene), "Mark all read")


@control("static/js/inbox/all-read.js")
def undo_marking_all_read(scene):
    page = inbox(scene)
    button(page, "Mark all read").click()
    return button(page, "Undo")


@control("static/js/inbox/index.js")
def mark_unread(scene):
    return item(scene.menu_of(scene.says(scene.boris)), "Mark unread")


@control("static/js/inbox/index.js")
def save_for_later(scene):
    return item(scene.menu_of(scene.says(scene.boris)), "Save for later")


@control("static/js/inbox/saved.js")
def finish_the_first_of_two_saved_messages(scene):
    for _ in range(2):
        scene.anna.put(f"/chats/{scene.chat}/messages/{scene.says(scene.boris)}/save")
    return button(scene.at("/saved"), "Done").first


@control("static/js/inbox/saved.js")
def undo_finishing_a_saved_message(scene):
    done = finish_the_first_of_two_saved_messages(scene)
    done.click()
    return button(done.page, "Undo")


@control("static/js/inbox/forward.js")
def forward(scene):
    page = scene.menu_of(scene.says(scene.boris))
    item(page, "Forward…").click()
    page.get_by_role("option", name="harbour").click()
    return button(page, "Forward")
