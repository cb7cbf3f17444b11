"""Chromium's virtual authenticator."""


def on_localhost(url):
    """Browsers make no passkey for an IP address."""
    return url.replace("127.0.0.1", "localhost")


def with_authenticator(page):
    """Plugs one in, and returns a function that sends it a command of the WebAuthn domain."""
    session = page.context.new_cdp_session(page)
    session.send("WebAuthn.enable")
    options = {
        "protocol": "ctap2",
        "transport": "internal",
        "hasResidentKey": True,
        "hasUserVerification": True,
        "isUserVerified": True,
    }
    device = session.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    return lambda command, **details: session.send(f"WebAuthn.{command}", device | details)
