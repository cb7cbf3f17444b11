import { api } from "../../api.js";
import { openDialog } from "../../dialog.js";
import { el, emptyState } from "../../dom.js";
import { formatNumber, gettext, language } from "../../i18n.js";

/** @param {number} seconds */
function duration(seconds) {
  /** @type {[string, number]} */
  const [unit, size] =
    seconds < 60 ? ["second", 1] : seconds < 7200 ? ["minute", 60] : ["hour", 3600];
  return Math.round(seconds / size).toLocaleString(language, { style: "unit", unit });
}

/** A table whose rows are the chart's bars, so that it can be read out too. @param {Chat} chat */
export async function showResponseTimes(chat) {
  const { days } = await api.get(`/chats/${chat.id}/vk/response-times`);
  const longest = Math.max(1, ...days.map((day) => day.median_seconds ?? 0));

  /** @param {Schemas["VkDay"]} day */
  function row({ day, answers, median_seconds, late }) {
    const date = new Date(day).toLocaleDateString(language, {
      day: "numeric",
      month: "short",
      timeZone: "UTC",
    });
    const bar = el("span", { class: "bar" });
    bar.style.width = `${(60 * (median_seconds ?? 0)) / longest}%`;
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, date),
      el("td", {}, median_seconds === null ? "–" : [bar, duration(median_seconds)]),
      el("td", { class: "number" }, formatNumber(answers)),
      el("td", { class: `number ${late ? "danger-text" : ""}` }, formatNumber(late)),
    );
  }

  const headings = [gettext("Day"), gettext("Median wait"), gettext("Answers"), gettext("Late")];
  const table = el(
    "table",
    { class: "table response-times", tabindex: 0 },
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        headings.map((text) => el("th", { scope: "col" }, text)),
      ),
    ),
    el("tbody", {}, days.map(row)),
  );
  const about = gettext(
    "From a customer's first unanswered message to the answer, in working time.",
  );
  openDialog({
    title: gettext("Response times"),
    body: days.some((day) => day.answers)
      ? [el("p", { class: "hint" }, about), table]
      : emptyState("clock", gettext("No answers in the last two weeks"), about),
  });
}
