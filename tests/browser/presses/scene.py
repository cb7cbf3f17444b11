from functools import cached_property

from tests.browser.rooms.shell import wait_until_live
from tests.chat.accounts.conftest import with_password
from tests.people import Caller, channel_of

# Notes which files' code each write comes from.
TRACE_WRITES = """
Error.stackTraceLimit = 50;
const trace = (method, url) => sessionStorage.setItem(`trace ${method} ${url}`, new Error().stack);
const [open, send] = [XMLHttpRequest.prototype.open, fetch];
XMLHttpRequest.prototype.open = function (method, url) {
  trace(method, url);
  return open.apply(this, arguments);
};
window.fetch = (url, options) => (trace(options?.method, url), send(url, options));
"""


def person(name, **fields):
    caller = Caller(name.split()[0].lower(), display_name=name, **fields)
    caller.patch("/me/settings", {"time_zone": "UTC"})  # Or the page would save its own.
    return with_password(caller)


class Scene:
    """Anna is an administrator, and owns the private channel `harbour`. Boris is in it."""

    def __init__(self, open_page, commands):
        self._open_page, self._commands = open_page, commands

    @cached_property
    def anna(self):
        return person("Anna Berg", is_staff=True, is_superuser=True)

    @cached_property
    def boris(self):
        return person("Boris Lind")

    @cached_property
    def outsider(self):
        return person("Clara Ösel")

    @cached_property
    def chat(self):
        return channel_of(self.anna, self.boris, title="harbour", private=True)

    def anonymous(self, path, user=None, **options):
        page = self._open_page(user, None, reduced_motion="reduce", **options)
        page.add_init_script(TRACE_WRITES)
        page.goto(path)
        return page

    def with_email(self, path, user=None):
        return self.anonymous(
            path, user, base_url=self._commands.web({"EMAIL_URL": "memorymail://"}).url
        )

    def at(self, path, who=None):
        return wait_until_live(self.anonymous(path, (who or self.anna).user))

    def in_chat(self, who=None):
        return self.at(f"/chats/{self.chat}", who)

    def toolbar_of(self, seq):
        message = self.in_chat().locator(f"#timeline .message[data-seq='{seq}']")
        message.hover()
        return message

    def menu_of(self, seq):
        message = self.toolbar_of(seq)
        message.get_by_role("button", name="More actions").click()
        return message.page

    def says(self, who, text="hello", **fields):
        return who.say(self.chat, text, **fields)["seq"]
