import socket

import pytest

from chat.accounts import mail


def test_a_silent_mail_server_fails_the_call(settings):
    assert 0 < settings.EMAIL_TIMEOUT <= 10
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        settings.EMAIL_URL, settings.EMAIL_TIMEOUT = "smtp://", 0.2
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        with pytest.raises(mail.MailFailed):
            mail.send("anna@example.com", "Subject", "Text")
