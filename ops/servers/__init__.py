"""Private MySQL, Redis and RabbitMQ: the real programs, run for as long as a command needs them.

A command holds a shared file lock for each server it uses (`lease`). One `supervisor` per data
directory runs the servers whose lock is held. The kernel drops a dead process's locks, so nothing
is left running after SIGKILL.
"""
