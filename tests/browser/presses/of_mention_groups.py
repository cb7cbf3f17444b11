from tests.browser.presses.table import button, confirmation, control, filled

PAGE = "templates/accounts/mention_groups.html"


def support(scene):
    scene.anna.post("/mention-groups", {"name": "support", "members": [scene.boris.username]})
    group = scene.at("/settings/groups").locator("#main details")
    group.locator("summary").click()
    return group


@control(PAGE)
def make_a_group(scene):
    return button(filled(scene.at("/settings/groups"), name="support"), "Make the group")


@control(PAGE)
def take_somebody_out(scene):
    return button(support(scene).page, "Take out Boris Lind")


@control(PAGE)
def add_to_a_group(scene):
    return button(filled(support(scene), add="anna"), "Add to the group")


@control(PAGE)
def rename_a_group(scene):
    return button(filled(support(scene), name="help"), "Rename the group")


@control(PAGE)
def delete_a_group(scene):
    return confirmation(support(scene), "Delete the group")
