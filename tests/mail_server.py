"""A real SMTP server on loopback, which treats chosen recipients badly."""

from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

HANG_UP = b""


class Conversation(StreamRequestHandler):
    def handle(self):
        self.server.connections += 1
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            answer = b"250 ok"
            if line.upper().startswith(b"RCPT"):
                recipient = line.partition(b"<")[2].partition(b">")[0].decode()
            elif line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                while self.rfile.readline() not in (b".\r\n", b""):
                    pass
                if recipient in self.server.after_data:
                    answer = self.server.after_data[recipient]
                else:
                    self.server.delivered.append(recipient)
            if answer == HANG_UP:
                return
            self.wfile.write(answer + b"\r\n")


@contextmanager
def mail_server(settings, after_data):
    """`after_data` maps an address to the server's answer to its email."""
    with ThreadingTCPServer(("127.0.0.1", 0), Conversation) as server:
        server.after_data, server.delivered, server.connections = after_data, [], 0
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
