// The chat page: creates each behaviour and connects them.
import { ignoreApiError } from "../api.js";
import { Attachments } from "../composer/attachments.js";
import { Composer } from "../composer/composer.js";
import { Mentions } from "../composer/mentions.js";
import { outbox } from "../composer/outbox.js";
import { ReplyBar } from "../composer/reply-bar.js";
import { MessageActions } from "../messages/actions.js";
import { Toolbar } from "../messages/toolbar.js";
import { readJson } from "../page.js";
import { announceArrivals } from "../timeline/announcer.js";
import { Expiry } from "../timeline/expiry.js";
import { History } from "../timeline/history.js";
import { Keyboard } from "../timeline/keyboard.js";
import { NewestButton } from "../timeline/newest-button.js";
import { ReadMarks } from "../timeline/read-marks.js";
import { ReplyCounts } from "../timeline/reply-counts.js";
import { Sync } from "../timeline/sync.js";
import { Timeline } from "../timeline/timeline.js";
import { handleClicks } from "./clicks.js";
import { currentChat } from "./current.js";
import { Header } from "./header.js";
import { Typing } from "./typing.js";

const byId = (id) => document.getElementById(id);
const [root, box, form] = [byId("chat"), byId("timeline"), byId("composer")];

const history = new History(readJson("messages-data"));
const timeline = new Timeline(box, history);
const actions = new MessageActions(history, timeline);
const composer = new Composer(form);

new Header(byId("chat-header"));
new Sync(history);
new Expiry(history);
new ReplyCounts(history);
new ReadMarks(timeline, history);
new NewestButton(byId("newest"), timeline, history);
announceArrivals(byId("announcer"));
new Toolbar(box, history, actions);
new Keyboard(box, timeline, actions);
new ReplyBar(byId("reply-bar"), history);
new Attachments(form, root);
new Mentions(form.elements.text, byId("mentions"));
new Typing(byId("typing"), form.elements.text);
handleClicks(root, { history, timeline, actions });

composer.on("edit-newest", () => actions.editNewest());
composer.on("send", () => {
  timeline.forgetUnread();
  timeline.jumpToNewest().catch(ignoreApiError);
});
outbox.on("sent", (message) => message.chat_id === currentChat.id && history.addSent(message));

timeline.open(Number(box.dataset.linkedSeq));
