"""A chat as the server holds it, and a browser window that shows it."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from chat.history import read
from chat.history.load import load
from chat.history.read_marks import read_states
from chat.history.record import Body, Kind, Record
from chat.history.span import span
from chat.identity.actor import Actor
from chat.messages import actions
from chat.storage.clock import now_ms
from chat.unread.actions import mark_read


def png(width=600, height=400):
    image = BytesIO()
    Image.new("RGB", (width, height), "teal").save(image, "PNG")
    return image.getvalue()


def picked(name, content=b"x"):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def hold_requests(page, pattern):
    """Each stays unanswered until the test lets it go on."""
    held = []
    page.route(pattern, lambda route, _request: held.append(route))
    return held


class Room:
    def __init__(self, chat, people):
        self.chat = chat
        self.id = chat.pk
        self.people = people

    def say(self, user, text, **options):
        return actions.send(Actor(user.pk), self.id, text, **options).seq

    def fill(self, count, *, read=True, body=None, start=None, step=60_000):
        """Messages of uneven height, in runs by one author, a minute apart."""
        first = span(self.id).last_seq + 1
        start = start or now_ms() - count * step
        body = body or (lambda seq: Body(text=f"message {seq}" + " and so on" * (seq % 7) ** 2))
        records = [
            Record(Kind.TEXT, start + n * step, self.people[n // 7 % 2].pk, body(first + n))
            for n in range(count)
        ]
        load(self.id, records)
        for user in self.people if read else ():
            mark_read(Actor(user.pk), self.id, first + count - 1)

    def texts(self):
        return [entry.record.body.text for entry in read.scan(self.id)]

    def standing(self, user):
        return read_states(user.pk, [self.id])[self.id]


class Window:
    def __init__(self, page):
        self.page = page
        self.field = page.locator("#composer-text")
        self.problem = page.locator("#composer-problem")
        self.messages = page.locator("#timeline .message")
        self.pending = page.locator("#timeline .message.pending")
        self.newest_button = page.locator("#newest")
        self.panel = page.locator(".panel")

    def wait_until_live(self):
        expect(self.page.locator("html")).to_have_attribute("data-live", "online")
        expect(self.page.locator("#timeline")).to_have_attribute("aria-busy", "false")
        return self

    def message(self, seq):
        return self.page.locator(f'#timeline .message[data-seq="{seq}"]')

    def seqs(self):
        return self.messages.evaluate_all("rows => rows.map(row => Number(row.dataset.seq))")

    def switch_to(self, room):
        self.page.locator(f"#sidebar a[href='/chats/{room.id}']").click()
        expect(self.page.locator(".search-here")).to_have_attribute(
            "href", f"/search?chat_id={room.id}"
        )
        self.wait_until_live()

    def send(self, text):
        self.field.fill(text)
        self.field.press("Enter")

    def press(self, seq, button):
        self.message(seq).hover()
        self.message(seq).get_by_role("button", name=button, exact=True).click()

    def choose(self, seq, item):
        self.press(seq, "More actions")
        self.page.get_by_role("menuitem", name=item, exact=True).click()

    def text_top(self, seq):
        return self.message(seq).locator(".message-content").bounding_box()["y"]

    def scroll_by(self, pixels):
        self.page.evaluate(
            "pixels => { document.getElementById('timeline').scrollTop += pixels }", pixels
        )
        self.next_frame()

    def next_frame(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def first_in_view(self):
        return self.page.evaluate("""() => {
            const { top } = document.getElementById("timeline").getBoundingClientRect();
            const rows = [...document.querySelectorAll("#timeline .message")];
            return Number(rows.find(row => row.getBoundingClientRect().top >= top).dataset.seq);
        }""")

    def wait_for(self, condition):
        """Unlike sleeping, this lets Playwright run the test's route handlers."""
        for _attempt in range(600):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("waited in vain")


class Wire:
    """Stands between a page and its socket, to hold frames back or to lose them."""

    def __init__(self, page):
        self.open = True
        self.held = []
        self.connections = 0
        page.route_web_socket("**/events", self._connect)

    def _connect(self, socket):
        self.socket = socket
        self.connections += 1
        server = socket.connect_to_server()
        server.on_message(
            lambda frame: socket.send(frame) if self.open else self.held.append(frame)
        )

    def holds(self, text):
        return any(text in frame for frame in self.held)

    def release(self):
        self.open = True
        while self.held:
            self.socket.send(self.held.pop(0))

    def lose(self):
        self.open = True
        self.held.clear()


class Thread:
    """The thread panel of a window."""

    def __init__(self, window):
        self.panel = window.page.get_by_role("region", name="Thread", exact=True)
        self.field = self.panel.get_by_label("Reply in this thread")
        self.texts = self.panel.locator(".message .message-body")

    def message(self, seq):
        return self.panel.locator(f'.message[data-seq="{seq}"]')

    def send(self, text):
        self.field.fill(text)
        self.field.press("Enter")
