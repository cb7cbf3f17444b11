"""Logins, cookies and host names."""

from config.settings.environment import env

ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
LOGIN_URL = "login"
