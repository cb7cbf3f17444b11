import { chatEvents, currentChat } from "../../chat/current.js";
import { delegate } from "../../dom.js";
import { showAbout } from "./about.js";
import { dialog, hasMembers, iManage, isChannel, panel, part } from "./context.js";
import { showExits } from "./exits.js";
import { showInviteLinks } from "./invite-links.js";
import { showMembers } from "./members.js";

const TABS = {
  about: { offered: () => true, load: showExits },
  members: { offered: () => hasMembers, load: showMembers },
  links: { offered: () => isChannel && iManage() && !currentChat.archived, load: showInviteLinks },
};

let chosen = "about";

function show(wanted) {
  chosen = TABS[wanted].offered() ? wanted : "about";
  for (const [name, { offered }] of Object.entries(TABS)) {
    const tab = dialog.querySelector(`[data-tab=${name}]`);
    tab.hidden = !offered();
    tab.setAttribute("aria-pressed", name === chosen);
    panel(name).hidden = name !== chosen;
  }
  showAbout();
  TABS[chosen].load();
}

function choose(name) {
  part("problem").hidden = true;
  show(name);
}

dialog.querySelector(".tabs").hidden = !hasMembers;
delegate("click", "[data-tab]", (tab) => choose(tab.dataset.tab), dialog);
chatEvents.on("change", () => dialog.open && show(chosen));

export function showDetails() {
  choose("about");
  dialog.showModal();
  dialog.dispatchEvent(new Event("open")); // For what other apps put in the `chat_details` slot.
}
