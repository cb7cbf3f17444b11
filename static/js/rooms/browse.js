import { api, messageOf } from "../api.js";
import { coalesce } from "../coalesce.js";
import { openDialog } from "../dialog.js";
import { el, emptyState, fill } from "../dom.js";
import { gettext } from "../i18n.js";
import { page } from "../page.js";
import { createChannel } from "./channel-form.js";
import { button, channelRow } from "./parts.js";

const TYPING_PAUSE_MS = 200;
const MOST_LISTED = 200; // By the server.

export function browseChannels() {
  const label = gettext("Find a channel by title or topic");
  const filter = el("input", { "aria-label": label, placeholder: label, autocomplete: "off" });
  const problem = el("p", { class: "alert error", role: "alert", hidden: true });
  const results = el("div", { class: "channel-list" }, el("span", { class: "spinner" }));
  /** @param {unknown} error */
  const showError = (error) => (fill(problem, messageOf(error)).hidden = false);

  /** @param {Schemas["Channels"]} reply */
  function show({ channels }) {
    problem.hidden = true;
    if (!channels.length)
      return fill(
        results,
        emptyState(
          "hash",
          gettext("No public channel found"),
          gettext("Create one, and others will find it here."),
        ),
      );
    const more =
      channels.length === MOST_LISTED &&
      el("p", { class: "hint center" }, gettext("These are the largest. Type to find others."));
    fill(
      results,
      el(
        "ul",
        { class: "list" },
        channels.map((channel) => channelRow(channel, showError)),
      ),
      more,
    );
  }

  function create() {
    dialog.close();
    createChannel(filter.value.trim());
  }

  const refresh = coalesce(
    () => api.get("/channels", { q: filter.value }).then(show, showError),
    TYPING_PAUSE_MS,
  );
  const dialog = openDialog({
    title: gettext("Browse channels"),
    body: [filter, problem, results],
    footer: !page.me.guest && button("plus", gettext("New channel"), create),
    wide: true,
  });
  filter.addEventListener("input", refresh);
  refresh();
}
