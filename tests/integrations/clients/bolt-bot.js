// A bot as Slack's tutorials have it. It knows of Tidechat only through its environment.
import { App } from "@slack/bolt";

const app = new App({
  token: process.env.SLACK_BOT_TOKEN,
  appToken: process.env.SLACK_APP_TOKEN,
  socketMode: true,
  clientOptions: { slackApiUrl: process.env.SLACK_API_URL },
});

app.event("app_mention", ({ event, say }) =>
  say({ text: `Hello, <@${event.user}>!`, thread_ts: event.ts }),
);

app.command("/deploy", async ({ ack, command, say }) => {
  await ack();
  const text = { type: "plain_text", text: "Approve" };
  const button = { type: "button", action_id: "approve", text, value: command.text };
  await say({ text: "Deploy?", blocks: [{ type: "actions", elements: [button] }] });
});

app.action("approve", async ({ ack, action, body, respond, client }) => {
  await ack();
  const channel = body.channel.id;
  await respond(`Build ${action.value} is approved`);
  await client.filesUploadV2({ channel_id: channel, filename: "log.txt", content: "all green" });
  const post_at = Math.floor(Date.now() / 1000) + 3600;
  await client.chat.scheduleMessage({ channel, text: "Check it", post_at });
  const seen = new Set();
  for await (const page of client.paginate("conversations.history", { channel, limit: 200 }))
    for (const { ts } of page.messages) seen.add(ts);
  await client.chat.postMessage({ channel, text: `Read ${seen.size}` });
});

await app.start();
