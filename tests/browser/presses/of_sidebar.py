from tests.browser.presses.table import button, control, item
from tests.browser.rooms.shell import row

SECTIONS = "static/js/stores/sections.js"


def from_the_chats_menu(scene, name):
    page = scene.in_chat()
    row(page, scene.chat).hover()
    button(page, "Options for this chat").click()
    return item(page, name)


def from_the_sections_menu(scene, name):
    scene.anna.post("/me/sidebar/sections", {"name": "Work"})
    page = scene.at("/")
    button(page, "Options for Work").press("Enter")
    item(page, name).click()
    return page.get_by_role("dialog")


@control("static/js/sidebar/menus.js")
def mute(scene):
    return from_the_chats_menu(scene, "Mute")


@control(SECTIONS)
def make_a_favourite(scene):
    return button(scene.in_chat().locator("#chat-header"), "Favourite")


@control(SECTIONS)
def add_a_section(scene):
    new = from_the_chats_menu(scene, "New section…")
    new.click()
    new.page.get_by_label("Name of the section").fill("Work")
    return button(new.page, "Save")


@control(SECTIONS)
def rename_a_section(scene):
    form = from_the_sections_menu(scene, "Rename…")
    form.get_by_label("Name of the section").fill("Play")
    return button(form, "Save")


@control(SECTIONS)
def delete_a_section(scene):
    return button(from_the_sections_menu(scene, "Delete…"), "Delete")
