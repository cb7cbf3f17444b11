// @ts-nocheck
import { delegate } from "../../dom.js";
import { chats } from "../../stores/chats.js";
import { aboutPart } from "./about.js";
import { detailsOf } from "./context.js";
import { exitsPart } from "./exits.js";
import { inviteLinksTab } from "./invite-links.js";
import { membersTab } from "./members.js";

const openers = new WeakMap();

function prepare(chat, dialog, signal) {
  const details = detailsOf(chat, dialog);
  const { hasMembers, iManage, isChannel, panel, part } = details;
  const showAbout = aboutPart(details);
  const tabs = {
    about: { offered: () => true, load: exitsPart(details) },
    members: { offered: () => hasMembers, load: membersTab(details) },
    links: {
      offered: () => isChannel && iManage() && !chat.archived,
      load: inviteLinksTab(details),
    },
  };
  let chosen = "about";

  function show(wanted) {
    chosen = tabs[wanted].offered() ? wanted : "about";
    for (const [name, { offered }] of Object.entries(tabs)) {
      const tab = dialog.querySelector(`[data-tab=${name}]`);
      tab.hidden = !offered();
      tab.setAttribute("aria-pressed", name === chosen);
      panel(name).hidden = name !== chosen;
    }
    showAbout();
    tabs[chosen].load();
  }

  function choose(name) {
    part("problem").hidden = true;
    show(name);
  }

  dialog.querySelector(".tabs").hidden = !hasMembers;
  delegate("click", "[data-tab]", (tab) => choose(tab.dataset.tab), dialog);
  chats.watch(chat, () => dialog.open && show(chosen), signal);
  return () => {
    choose("about");
    dialog.showModal();
  };
}

/** @param {import("../../chat/features.js").OpenChat} open */
export function showDetails({ chat, root, signal }) {
  if (signal.aborted) return;
  if (!openers.has(root))
    openers.set(root, prepare(chat, root.querySelector("#chat-details"), signal));
  openers.get(root)();
}
