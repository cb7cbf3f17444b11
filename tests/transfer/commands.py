"""The commands, run in this process, and what they stored."""

import io
import json

from django.core.management import call_command

from chat.history import read
from chat.messages.present import present
from tests.transfer.exports import as_folder, slack_files


def run(*args):
    out = io.StringIO()
    call_command(*map(str, args), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def result_of(*args):
    return json.loads(run(*args, "--json"))


def import_slack(folder, messages, *options, **other_files):
    as_folder(folder, slack_files(messages, **other_files))
    return result_of("import_slack", folder, *options)


def import_telegram(folder, content, *options):
    return result_of("import_telegram", as_folder(folder, {"result.json": content}), *options)


def messages_in(chat):
    """`chat` is an id, or one of a report's chats."""
    chat_id = chat if isinstance(chat, int) else chat["id"]
    return present(chat_id, list(read.scan(chat_id)))


def texts_in(chat):
    return [message["text"] for message in messages_in(chat)]
