import { currentChat } from "../chat/current.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { toastError } from "../toast.js";

/** While the reader is further up: says how much has come since, and leads back down. */
export class NewestButton {
  constructor(button, timeline, history) {
    button.addEventListener("click", () => {
      timeline.jumpToNewest().catch(toastError);
      if (button.matches(":focus-visible")) document.getElementById("composer-text").focus();
    });
    timeline.on("move", () => {
      const count = history.lastSeq - Math.max(currentChat.read_seq, history.firstSeq - 1);
      const unread = interpolate(
        ngettext("%(count)s new message", "%(count)s new messages", count),
        { count: formatNumber(count) },
      );
      button.hidden = timeline.following;
      button.classList.toggle("primary", count > 0);
      button.querySelector("span").textContent = count > 0 ? unread : gettext("Jump to the newest");
    });
  }
}
