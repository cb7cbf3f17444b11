import { delegate, find } from "../../dom.js";
import { chats } from "../../stores/chats.js";
import { showAbout } from "./about.js";
import { Details } from "./context.js";
import { showExits } from "./exits.js";
import { inviteLinksTab } from "./invite-links.js";
import { membersTab } from "./members.js";

/** @type {WeakMap<HTMLElement, () => void>} */
const openers = new WeakMap();

/** @param {Details} details @param {AbortSignal} signal */
function prepare(details, signal) {
  const { chat, dialog } = details;
  /** @type {Record<string, {offered: () => boolean, load: () => unknown}>} */
  const tabs = {
    about: { offered: () => true, load: () => showExits(details) },
    members: { offered: () => details.hasMembers, load: membersTab(details) },
    links: {
      offered: () => details.isChannel && details.iManage && !chat.archived,
      load: inviteLinksTab(details),
    },
  };
  let chosen = "about";

  /** @param {string} wanted */
  function show(wanted) {
    chosen = tabs[wanted].offered() ? wanted : "about";
    for (const [name, { offered }] of Object.entries(tabs)) {
      const tab = find(dialog, `[data-tab=${name}]`);
      tab.hidden = !offered();
      tab.setAttribute("aria-pressed", String(name === chosen));
      details.panel(name).hidden = name !== chosen;
    }
    showAbout(details);
    tabs[chosen].load();
  }

  function choose(name = "about") {
    details.part("problem").hidden = true;
    show(name);
  }

  find(dialog, ".tabs").hidden = !details.hasMembers;
  delegate("click", "[data-tab]", (tab) => choose(tab.dataset.tab), dialog);
  chats.watch(chat, () => dialog.open && show(chosen), signal);
  return () => {
    choose();
    dialog.showModal();
  };
}

/** @param {import("../../chat/features.js").OpenChat} open */
export function showDetails({ chat, root, signal }) {
  if (signal.aborted) return;
  const open =
    openers.get(root) ?? prepare(new Details(chat, find(root, "#chat-details", "dialog")), signal);
  openers.set(root, open);
  open();
}
