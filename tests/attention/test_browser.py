import json

import pytest
from playwright.sync_api import expect

from chat.identity import presence
from tests.browser.rooms.shell import account_menu, details, wait_until_live
from tests.people import channel_of, direct_of

# Chromium can subscribe only with its maker's service, so the page is given ours.
SUBSCRIBES = """
const subscription = (key) => ({
  options: { applicationServerKey: key },
  toJSON: () => (%s),
  unsubscribe: async () => localStorage.removeItem("subscribed"),
});
PushManager.prototype.getSubscription = async () =>
  localStorage.subscribed ? subscription(JSON.parse(localStorage.subscribed)) : null;
PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
  localStorage.subscribed = JSON.stringify([...key]);
  return subscription(key);
};
"""
CANNOT_SUBSCRIBE = """PushManager.prototype.subscribe = () =>
  Promise.reject(new DOMException("Registration failed", "AbortError"));"""
# A test cannot see the desktop, so it listens in on the worker's calls, which still go through.
SPY = """() => {
  const show = registration.showNotification.bind(registration);
  self.calls = [];
  registration.showNotification = async (title, options) => {
    await show(title, options);
    calls.push([`${title}: ${options.body}`, options.renotify]);
  };
}"""
ON_SCREEN = "registration.getNotifications().then((all) => all.map((one) => one.body))"
IN_LINE = "navigator.locks.query().then(({ held, pending }) => held.length + pending.length)"


class Window:
    """A logged-in browser that allows notifications."""

    def __init__(self, page, device):
        self.page, self.device = page, device
        self.until(lambda: page.evaluate(IN_LINE) == 1 and page.context.service_workers)
        self.worker = page.context.service_workers[0]
        self.until(lambda: self.worker.evaluate("registration.active?.state") == "activated")
        self.worker.evaluate(SPY)

    def until(self, condition):
        for _ in range(1200):
            if found := condition():
                return found
            self.page.wait_for_timeout(50)
        raise TimeoutError

    def calls(self, count):
        return self.until(lambda: len(found := self.worker.evaluate("calls")) >= count and found)

    def shows(self, bodies):
        """Listing them while one is on its way to the screen can make Chromium forget that one."""
        try:
            self.until(lambda: all(one in str(self.worker.evaluate("calls")) for one in bodies))
            self.until(lambda: self.worker.evaluate(ON_SCREEN) == bodies)
        except TimeoutError:
            pytest.fail(f"Not {bodies}, after the calls {self.worker.evaluate('calls')}")

    def deliver(self, push):
        """As Chromium's push service does, once it has decrypted it."""
        devtools, found = self.page.context.new_cdp_session(self.page), []
        devtools.on("ServiceWorker.workerRegistrationUpdated", found.append)
        devtools.send("ServiceWorker.enable")
        [one] = self.until(lambda: found)[0]["registrations"]
        to = {"origin": one["scopeURL"], "registrationId": one["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(push)})
        devtools.detach()


@pytest.fixture
def window(open_page, commands, service, anna):
    site = commands.web({"TIDECHAT_PUSH_ORIGINS": service.origin})

    def window(path="/", **options):
        device = service.device(anna.get("/push/key")["key"])
        page = open_page(
            anna.user, None, base_url=site.url, permissions=["notifications"], **options
        )
        page.context.add_init_script(SUBSCRIBES % json.dumps(device.json))
        page.goto(path)
        opened = Window(wait_until_live(page), device)
        opened.until(lambda: anna.get("/me/push")["devices"])
        return opened

    return window


def test_a_push_is_shown_replaces_its_twin_and_opens_its_message(window, boris, direct, notify):
    opened, name = window(), boris.user.name
    opened.page.goto("/healthz")  # No tab of the chat is left.
    for text in ("one", "two"):
        boris.say(direct, text)
        notify()
    one, two = opened.device.pushes
    for count, push in enumerate((one, one, two, one), 1):
        opened.deliver(push)
        calls = opened.calls(count)
    rings = [True, False, True, False]
    texts = [f"{name}: {text}" for text in ("one", "one", "two", "two")]
    assert calls == list(map(list, zip(texts, rings, strict=True)))
    opened.shows(["two"])

    opened.page.goto("/")
    opened.until(lambda: opened.page.evaluate(IN_LINE) == 1)
    opened.worker.evaluate("""async () => {
      const [notification] = await registration.getNotifications();
      dispatchEvent(new NotificationEvent("notificationclick", { notification }));
    }""")
    expect(opened.page).to_have_url(f"/chats/{direct}?at=2")


def test_tabs_show_one_and_withdraw_it_once_read(window, anna, boris, chat, direct, notify):
    being_read = channel_of(anna, boris)
    opened = window(f"/chats/{being_read}")
    boris.say(being_read, "@anna on screen")
    opened.until(lambda: anna.get(f"/chats/{being_read}")["read_seq"] == 1)
    notify()
    first, second = opened.page, opened.page.context.new_page()
    second.goto("/")
    wait_until_live(second)
    opened.until(lambda: first.evaluate(IN_LINE) == 2)
    boris.say(chat, "no mention")
    boris.say(direct, "are you there?")
    notify()
    opened.shows(["are you there?"])
    anna.post(f"/chats/{direct}/read", {"seq": 1})
    opened.shows([])

    first.close()
    opened.page = second
    opened.until(lambda: second.evaluate(IN_LINE) == 1)
    boris.say(chat, "@anna ahoy")
    notify()
    name = boris.user.name
    told = [text for text, _rings in opened.calls(2)]
    assert told == [f"{name}: are you there?", f"{name} · harbour: @anna ahoy"]


def test_switching_off_and_on_and_logging_out(window, anna, boris, clara, direct, notify):
    opened = window()
    page = opened.page
    account_menu(page, "Turn off notifications")
    opened.until(lambda: not page.evaluate("localStorage.subscribed"))
    assert anna.get("/me/push")["devices"] == []
    boris.say(direct, "while off")
    notify()
    anna.patch("/me", {"display_name": "After it"})  # Events keep their order.
    expect(page.locator("#sidebar")).to_contain_text("After it")

    account_menu(page, "Turn on notifications")
    expect(page.locator("#toasts")).to_contain_text("You will be notified")
    opened.until(lambda: anna.get("/me/push")["devices"])
    clara.say(direct_of(clara, anna), "while on")
    notify()
    opened.shows(["while on"])

    account_menu(page, "Log out")
    opened.shows([])
    assert anna.get("/me/push")["devices"] == []


def test_using_a_tab_counts_as_active_until_it_is_left(window, anna):
    opened = window()
    assert not presence.active([anna.id])
    opened.page.keyboard.press("Shift")
    opened.until(lambda: presence.active([anna.id]))
    opened.page.evaluate("dispatchEvent(new Event('blur'))")
    opened.until(lambda: not presence.active([anna.id]))


def test_the_settings_page_sends_a_test_and_explains(window, anna, service, notify, axe):
    opened = window("/settings/notifications", viewport={"width": 390, "height": 800})
    page, broken = opened.page, service.subscribe(anna)
    broken.answers = [(403, {})]
    expect(page.locator("#obstacles")).to_contain_text("notifier is not running")
    with page.expect_response("**/me/push/test"):
        page.get_by_role("button", name="Send a test").click()
    notify()
    opened.shows(["This is a test. Notifications reach this device."])
    expect(page.locator("#test-results")).to_contain_text("has taken the test")
    expect(page.locator("#test-results")).to_contain_text("refused (HTTP 403)")
    expect(page.locator("#devices li")).to_have_count(2)
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        axe(page)

    page.get_by_label("Keywords").fill("f*y")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#main")).to_contain_text("can only follow the beginning")
    page.get_by_label("Keywords").fill("ferry,\nlow tide")
    page.get_by_label("Show a message's text").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Keywords")).to_have_value("ferry, low tide")
    assert anna.get("/me/notifications") == {"keywords": ["ferry", "low tide"], "show_text": False}


def test_a_refusal_is_explained(open_page, anna):
    page = open_page(anna.user, "/settings/notifications", permissions=[])
    page.get_by_role("button", name="Turn on notifications").click()
    expect(page.locator("#toasts")).to_contain_text("site settings")
    expect(page.locator("#obstacles")).to_contain_text("No device takes pushes yet")


def test_a_browser_that_cannot_subscribe_is_told_why(open_page, anna):
    page = open_page(anna.user, None, permissions=["notifications"])
    page.add_init_script(CANNOT_SUBSCRIBE)
    page.goto("/settings/notifications")
    expect(page.locator("#obstacles")).to_contain_text("in a private window")
    expect(page.locator("#obstacles")).to_contain_text("It says: Registration failed")


def test_a_level_that_cannot_be_read_is_not_guessed_but_asked_for_again(open_page, anna, chat):
    page = wait_until_live(open_page(anna.user, f"/chats/{chat}"))
    outage = {"error": {"code": "unavailable", "message": "MySQL is not available."}}
    page.route("**/chats/*/notifications", lambda route: route.fulfill(status=503, json=outage))
    box = details(page)
    expect(box.get_by_role("alert")).to_contain_text("MySQL is not available.")
    expect(box.get_by_label("Notify me of")).to_have_value("")

    page.unroute("**/chats/*/notifications")
    expect(box.get_by_label("Notify me of")).to_have_value("mentions", timeout=15_000)
    expect(box.get_by_role("alert")).to_be_hidden()


def test_a_chats_level_goes_with_muting(open_page, anna, chat):
    page = wait_until_live(open_page(anna.user, f"/chats/{chat}"))
    box = details(page)
    level, mute = box.get_by_label("Notify me of"), box.get_by_label("Mute this chat")
    expect(level).to_be_enabled()
    expect(level).to_have_value("mentions")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        level.select_option("everything")
    level.select_option("nothing")
    expect(mute).to_be_checked()
    mute.uncheck()
    expect(level).to_have_value("everything")
