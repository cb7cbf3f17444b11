from playwright.sync_api import expect

from chat.models import ApiToken, Chat
from tests.browser.presses import of_accounts, of_rooms
from tests.browser.presses.scene import Scene
from tests.browser.presses.table import button
from tests.browser.rooms.shell import expect_chat


def lose_the_next_reply(page, pattern):
    def lose(route):
        if route.request.method == "GET":
            return route.fallback()
        route.fetch()
        route.abort()
        return page.unroute(pattern)

    page.route(pattern, lose)


def test_pressing_again_after_a_lost_reply_succeeds_once(open_page, commands):
    create = of_rooms.create_a_channel(Scene(open_page, commands))
    lose_the_next_reply(create.page, "**/api/v1/chats")
    create.click()
    expect(create.page.get_by_role("alert")).to_contain_text("cannot be reached")
    create.click()
    expect_chat(create.page, "quay")
    assert Chat.objects.count() == 1


def test_presses_by_keyboard_share_the_request_that_is_under_way(open_page, commands):
    scene, held = Scene(open_page, commands), []
    create = of_rooms.create_an_invite_link(scene)
    create.page.route(
        "**/invite-links",
        lambda route: held.append(route) if route.request.method == "POST" else route.fallback(),
    )
    with create.page.expect_request(lambda request: request.method == "POST"):
        create.press("Enter")
    create.press("Enter")
    create.press("Space")
    [only] = held
    only.continue_()
    expect(button(create.page, "Revoke")).to_have_count(1)


def test_reloading_after_making_a_token_shows_that_token(open_page, commands):
    make = of_accounts.make_a_token(Scene(open_page, commands))
    make.click()
    shown = make.page.get_by_label("New token")
    token = shown.input_value()
    make.page.reload()
    expect(shown).to_have_value(token)
    assert ApiToken.objects.filter(name="backups").count() == 1
