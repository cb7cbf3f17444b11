// @ts-nocheck
// The Scheduled page.
import { api } from "../api.js";
import { emptyState, fill, fromTemplate } from "../dom.js";
import { gettext } from "../i18n.js";
import { live } from "../live.js";
import { followScheduled } from "./follow.js";
import { EntryList } from "./list.js";
import { sentRow } from "./row.js";
import { zoneNote } from "./when.js";

const SENT_STEP = 50;
const MOST_SENT = 1000;

const element = fromTemplate("scheduled-view");
export const view = { element, title: gettext("Scheduled") };

const [failed, upcoming, sent] = ["failed", "upcoming", "sent"].map((id) =>
  element.querySelector(`#${id}`),
);
const [failedList, upcomingList] = [failed, upcoming].map(
  (section) => new EntryList(section.querySelector(".card")),
);
const moreButton = sent.querySelector("button");
let sentLimit = SENT_STEP;
let sentShown = [];

function showEntries(entries, chats) {
  const [unsent, waiting] = [true, false].map((wanted) =>
    entries.filter(({ status }) => (status === "failed") === wanted),
  );
  failed.hidden = !unsent.length;
  failedList.show(unsent, chats);
  upcomingList.show(waiting, chats);
  if (waiting.length) return;
  const advice = gettext(
    "Write a message in any chat, then use the arrow beside Send to choose when it goes.",
  );
  fill(
    upcoming.querySelector(".card"),
    emptyState("clock", gettext("Nothing is scheduled"), advice),
  );
}

function showSent(reply, chats) {
  sentShown = reply.sent;
  sent.hidden = !sentShown.length;
  fill(
    sent.querySelector("ul"),
    sentShown.map((one) => sentRow(one, chats.get(one.chat_id))),
  );
  moreButton.hidden = !reply.more || sentLimit >= MOST_SENT;
}

const reread = followScheduled(null, async (entries) => {
  const [listed, reply] = await Promise.all([
    api.get("/chats"),
    api.get("/delayed/sent", { limit: sentLimit }),
  ]);
  const chats = new Map(listed.chats.map((chat) => [chat.id, chat]));
  showEntries(entries, chats);
  showSent(reply, chats);
});

moreButton.addEventListener("click", () => {
  sentLimit = Math.min(MOST_SENT, sentLimit * 2);
  reread();
});
const rereadIfShown = (matches) => (event) =>
  sentShown.some((one) => one.message && one.chat_id === event.chat_id && matches(one, event)) &&
  reread();
live.on(
  "message_changed",
  rereadIfShown((one, event) => one.seq === event.message.seq),
);
live.on(
  "trimmed",
  rereadIfShown((one, event) => one.seq < event.first_seq),
);
for (const type of ["joined", "left"]) live.on(type, reread);

fill(element.querySelector("#zone-note"), zoneNote());
