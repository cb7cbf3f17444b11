"""A bot as Slack's tutorials have it. It knows of Tidechat only through its environment."""

import os
import time

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler

app = App(token=os.environ["SLACK_BOT_TOKEN"])


@app.event("app_mention")
def greet(event, say):
    say(f"Hello, <@{event['user']}>!", thread_ts=event["ts"])


@app.event("message")
def ignore():
    pass


@app.command("/deploy")
def ask(ack, command, say):
    ack()
    label = {"type": "plain_text", "text": "Approve"}
    button = {"type": "button", "action_id": "approve", "text": label, "value": command["text"]}
    say(text="Deploy?", blocks=[{"type": "actions", "elements": [button]}])


@app.action("approve")
def approve(ack, action, body, respond, client):
    ack()
    channel = body["channel"]["id"]
    respond(f"Build {action['value']} is approved")
    client.files_upload_v2(channel=channel, filename="log.txt", content="all green")
    client.chat_scheduleMessage(channel=channel, text="Check it", post_at=int(time.time()) + 3600)
    pages = client.conversations_history(channel=channel, limit=200)
    seen = {message["ts"] for page in pages for message in page["messages"]}
    client.chat_postMessage(channel=channel, text=f"Read {len(seen)}")


if __name__ == "__main__":
    SocketModeHandler(app, os.environ["SLACK_APP_TOKEN"]).start()
