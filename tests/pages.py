"""Using server-rendered forms as a browser does, CSRF tokens and all."""

from html.parser import HTMLParser
from urllib.parse import urlencode

from django.test import Client


class Form(HTMLParser):
    """The values of the form on the page that has a field with the name `having`."""

    def __init__(self, client, path, having):
        super().__init__()
        self.client, self.path, self.forms, self.select = client, path, [], None
        self.feed(client.get(path).text)
        self.values = next(form for form in self.forms if having in form)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.forms.append({})
        elif not self.forms:
            return  # A field that only a script reads.
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.forms[-1][self.select] = given["value"]
        elif tag == "input" and "name" in given:
            if given.get("type") != "checkbox":
                self.forms[-1][given["name"]] = given.get("value", "")
            elif "checked" in given:
                self.forms[-1][given["name"]] = "on"

    def submit(self, client=None, **typed):
        """None unticks a box."""
        values = {name: one for name, one in (self.values | typed).items() if one is not None}
        body, kind = urlencode(values), "application/x-www-form-urlencoded"
        return (client or self.client).post(self.path, body, kind)


def browser_of(user=None, **options):
    client = Client(enforce_csrf_checks=True, **options)
    if user:
        client.force_login(user)
    return client


def with_same_cookies(client):
    """The browser as it would be had it never received the next reply."""
    twin = browser_of()
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin
