// The places that a timeline opens at or is sent to.
import { ApiError } from "../api.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { SCREENFUL } from "../stores/history.js";
import { toast } from "../toast.js";
/** @import { Timeline } from "./timeline.js" */

const HIGHLIGHT_MS = 2500;
const RETRY_MS = 2000;

/** @param {Timeline} timeline @param {number} seq */
export function jumpToMessage(timeline, seq) {
  return timeline.jump(seq, () => {
    const row = timeline.rows.element(seq);
    if (!row) return toast(gettext("That message is not in this chat's history."), "info");
    timeline.scroller.reveal(row, "center");
    row.focus({ preventScroll: true });
    row.classList.add("highlighted");
    setTimeout(() => row.classList.remove("highlighted"), HIGHLIGHT_MS);
  });
}

/** @param {Timeline} timeline */
export function jumpToUnread(timeline) {
  timeline.reading.drawLine();
  return timeline.jump(timeline.reading.lineAt, () => {
    const line = timeline.rows.element("unread");
    if (line) timeline.scroller.reveal(line, "start");
    else timeline.scroller.scrollToBottom();
  });
}

/** @param {Timeline} timeline @param {number | null} linkedSeq */
async function jumpToOpening(timeline, linkedSeq) {
  const { history, place, thread } = timeline.conversation;
  // Only a thread's first page says how much of it is unread.
  if (thread && !history.loaded) await history.moveTo(linkedSeq ?? place?.seq ?? null);
  timeline.reading.drawLine();
  history.narrow(SCREENFUL, linkedSeq ?? place?.seq ?? timeline.reading.lineAt);
  if (linkedSeq) return jumpToMessage(timeline, linkedSeq);
  if (!place) return jumpToUnread(timeline);
  return timeline.jump(place.seq, () => {
    const row = timeline.rows.element(place.seq);
    if (row) timeline.scroller.returnTo(row, place.offset);
  });
}

/**
 * Shows a linked message, else where the reader was, else the first unread, else the newest.
 * Resolves after the first try; if that failed, it says why and tries on.
 * @param {Timeline} timeline
 * @param {number | null} linkedSeq
 * @param {AbortSignal} signal
 */
export async function openTimeline(timeline, linkedSeq, signal) {
  const problem = find(timeline.box, ".timeline-problem");
  try {
    await jumpToOpening(timeline, linkedSeq);
    problem.hidden = true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem.textContent = error.message;
    problem.hidden = false;
    timeline.render();
    if (error.temporary)
      setTimeout(() => signal.aborted || openTimeline(timeline, linkedSeq, signal), RETRY_MS);
  }
}
