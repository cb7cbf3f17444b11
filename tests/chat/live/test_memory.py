import psutil


def test_memory_returns_after_thousands_of_sockets(anna, chat, listen, commands):
    server = commands.web()

    def come_and_go(count):
        for _ in range(count):
            listen(anna, on=server).connection.close()
        return psutil.Process(server.pid).memory_info().rss

    settled = come_and_go(1000)

    # A socket that was never let go of would keep about 20 KiB. Garbage that waits for the
    # collector comes to a few megabytes, however many there were.
    assert come_and_go(2000) - settled < 2000 * 4 * 1024
