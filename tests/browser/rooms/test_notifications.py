import pytest
from playwright.sync_api import expect

from tests.browser.rooms.shell import account_menu, unread, wait_until_live
from tests.people import channel_of, direct_of

# A test cannot see the desktop, so it listens in on the calls, which still go through.
SPY = """
const { showNotification } = ServiceWorkerRegistration.prototype;
ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
  await showNotification.call(this, title, options);
  await window.notified(`${title}: ${options.body}`);
};
"""
IN_LINE = "navigator.locks.query().then(({ held, pending }) => held.length + pending.length)"
ON_SCREEN = """navigator.serviceWorker.getRegistrations()
  .then(([worker]) => worker.getNotifications()).then((shown) => shown.length)"""


def wait_for(page, condition):
    for _ in range(400):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("The condition never came true.")


@pytest.fixture
def shown():
    return []


@pytest.fixture
def listening(open_page, shown):
    def listening(person, path="/"):
        page = open_page(person.user, None, permissions=["notifications"])
        page.context.expose_binding("notified", lambda _source, text: shown.append(text))
        page.context.add_init_script(SPY)
        page.goto(path)
        wait_for(page, lambda: page.evaluate(IN_LINE) == 1)
        return wait_until_live(page)

    return listening


def test_one_notification_however_many_tabs(listening, another_tab, shown, anna, boris, harbour):
    first = listening(anna)
    second = another_tab(first)
    wait_for(first, lambda: first.evaluate(IN_LINE) == 2)
    boris.say(direct_of(boris, anna), "are you there?")
    wait_for(second, lambda: shown)

    first.close()
    wait_for(second, lambda: second.evaluate(IN_LINE) == 1)
    boris.say(harbour, "@anna ahoy")
    wait_for(second, lambda: len(shown) > 1)
    assert shown == ["Boris Lind: are you there?", "Boris Lind · harbour: @anna ahoy"]


def test_what_does_not_notify(listening, shown, anna, boris, clara, harbour):
    muted, being_read = channel_of(anna, boris), channel_of(anna, boris)
    anna.patch(f"/chats/{muted}", {"muted": True})
    page = listening(anna, f"/chats/{being_read}")
    boris.say(harbour, "no mention")
    boris.say(muted, "@anna muted")
    anna.say(direct_of(anna, clara), "my own")
    with page.expect_response("**/read"):
        boris.say(being_read, "@anna on screen")

    boris.say(harbour, "@channel this one")
    wait_for(page, lambda: shown)
    assert shown == ["Boris Lind · harbour: @channel this one"]


def test_a_notification_goes_once_read_and_leads_to_its_message(listening, shown, anna, boris):
    chat = direct_of(anna, boris)
    page = listening(anna)
    boris.say(chat, "one")
    wait_for(page, lambda: page.evaluate(ON_SCREEN) == 1)
    anna.post(f"/chats/{chat}/read", {"seq": 1})
    wait_for(page, lambda: page.evaluate(ON_SCREEN) == 0)

    boris.say(chat, "two")
    wait_for(page, lambda: page.evaluate(ON_SCREEN) == 1)
    page.context.service_workers[0].evaluate("""async () => {
      const [notification] = await registration.getNotifications();
      dispatchEvent(new NotificationEvent("notificationclick", { notification }));
    }""")
    expect(page).to_have_url(f"/chats/{chat}?at=2")


def test_switching_off_and_on(listening, shown, anna, boris, harbour):
    page = listening(anna)
    account_menu(page, "Turn off notifications")
    boris.say(harbour, "@anna while off")
    expect(unread(page, harbour)).to_have_text("1")

    account_menu(page, "Turn on notifications")
    expect(page.locator("#toasts")).to_contain_text("You will be notified")
    boris.say(direct_of(boris, anna), "while on")
    wait_for(page, lambda: shown)
    assert shown == ["Boris Lind: while on"]


def test_a_refusal_is_explained(visit, anna):
    page = visit(anna, permissions=[])
    account_menu(page, "Turn on notifications")
    expect(page.locator("#toasts")).to_contain_text("site settings")
