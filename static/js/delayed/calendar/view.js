// The week's calendar of scheduled messages and reminders.
import { api, messageOf } from "../../api.js";
import { delegate, fill, find, findAll, fromTemplate, loadStyles } from "../../dom.js";
import { formatNumber, gettext, interpolate } from "../../i18n.js";
import { chats } from "../../stores/chats.js";
import { dayOf, formatDate } from "../../time.js";
import { toastError } from "../../toast.js";
import { scheduled } from "../store.js";
import { zoneNote } from "../when.js";
import { listenForDragging } from "./dragging.js";
import { weekGrid } from "./grid.js";
import { listenForKeys } from "./keys.js";
import { askAndMove, move } from "./moves.js";
import { dateOf, hourOf, keyOf, placeInWords } from "./places.js";
/** @import { Item, Place } from "./places.js" */

const MORNING = 8;

await loadStyles("calendar");

export class CalendarView {
  title = gettext("Calendar");
  element = fromTemplate("calendar-view");
  grid = find(this.element, ".calendar-grid");
  /** @type {{item: Item, place: Place} | null} Where an item is shown, but not yet saved. */
  tried = null;
  /** A drag ends in a click, which must not open the dialog. */
  wasDragged = false;
  /** @type {Schemas["Week"] | null} */
  #week = null;
  /** @type {Item[]} */
  #items = [];
  /** @type {string | undefined} */
  #day;
  #turn = 0;
  /** The key of what gets the focus when the week has been read again. */
  #justMoved = "";
  /** While something is dragged or saved, nothing else may move. */
  #held = false;
  #outdated = false;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    fill(find(this.element, ".zone-note"), zoneNote());
    listenForDragging(this);
    listenForKeys(this);
    /** @param {HTMLElement} chip @param {MouseEvent} event */
    const open = (chip, { detail }) => {
      const item = this.itemAt(chip);
      if (item && !(detail && this.wasDragged)) this.#save(item, () => askAndMove(item));
    };
    delegate("click", ".calendar-item", open, this.grid);
    scheduled.on("change", () => this.#load(), signal);
    chats.on("gone", () => this.#load(), signal);
  }

  /** @param {import("../../router.js").Visit} visit */
  async show({ query }) {
    this.#day = query.get("day") ?? undefined;
    this.tried = null;
    await this.#load();
    const hour = Math.min(MORNING, ...this.#items.map(({ local }) => hourOf(local)));
    const [top, row] = ["h2", `[data-hour='${hour}']`].map((one) => findAll(this.grid, one)[0]);
    if (row) this.grid.scrollTop = row.offsetTop - top.offsetHeight;
  }

  /** @param {Element | null} chip */
  itemAt(chip) {
    return this.#items.find((item) => keyOf(item) === chip?.getAttribute("data-key"));
  }

  hold() {
    this.#held = true;
  }

  release() {
    this.#held = false;
    if (this.#outdated) this.#load();
  }

  /** @param {Item} item @param {Place} place */
  tryOut(item, place) {
    const week = this.#week;
    if (!week || this.#held || dateOf(place) < dayOf(Date.now(), week.time_zone)) return;
    if (!week.days.some(({ date }) => date === dateOf(place))) return;
    this.tried = { item, place };
    this.#draw();
    find(this.element, ".calendar-status").textContent = placeInWords(place, week);
  }

  putBack() {
    if (!this.tried || this.#held) return;
    this.tried = null;
    this.#draw();
  }

  /** @param {Item} item @param {Place} place */
  move(item, place) {
    if (place === item.local) return this.putBack();
    this.tryOut(item, place);
    this.#save(item, () => move(item, place));
  }

  /** @param {Item} item @param {() => Promise<Schemas["Delayed"] | null>} step */
  async #save(item, step) {
    if (this.#held) return;
    this.hold();
    const moved = await step().catch(toastError);
    this.#held = false;
    this.tried = null;
    // Not left to the load, which fails too when the network is the cause.
    if (!moved) this.#draw();
    this.#justMoved = keyOf(moved ?? item);
    await this.#load();
  }

  async #load() {
    const [turn, problem] = [++this.#turn, find(this.element, ".calendar-problem")];
    const week = await api.get("/delayed/week", { day: this.#day }).catch((error) => {
      fill(problem, messageOf(error)).hidden = false;
    });
    this.#outdated = this.#held;
    if (!week || turn !== this.#turn || this.#held) return;
    problem.hidden = true;
    const entries = new Map(week.delayed.map((entry) => [entry.id, entry]));
    this.#week = week;
    this.#items = week.occurrences.flatMap((one) => {
      const entry = entries.get(one.id);
      return entry ? { ...one, entry, about: week.reminded_of[one.id] } : [];
    });
    const { tried } = this;
    const item = tried && this.#items.find((one) => keyOf(one) === keyOf(tried.item));
    this.tried = item ? { ...tried, item } : null;
    this.#drawHeader(week);
    this.#draw();
    this.#chipOf(this.#justMoved)?.focus();
    this.#justMoved = "";
  }

  /** @param {Schemas["Week"]} week */
  #drawHeader(week) {
    const ends = [week.days[0], week.days[6]].map(({ noon }) => formatDate(noon));
    find(this.element, ".calendar-range").textContent = ends.join(" – ");
    for (const side of /** @type {const} */ (["previous", "next"])) {
      const link = find(this.element, `.calendar-${side}`, "a");
      link.href = `/scheduled/week?day=${week[side] ?? week.days[0].date}`;
      link.ariaDisabled = String(!week[side]);
    }
    const text = gettext("Paused or not sent, and so only in the list: %(count)s.");
    const note = interpolate(text, { count: formatNumber(week.left_out) });
    fill(find(this.element, ".calendar-left-out"), note).hidden = !week.left_out;
  }

  #draw() {
    const { tried } = this;
    const focused = findAll(this.grid, ".calendar-item:focus")[0]?.dataset.key;
    const shown = this.#items.map((one) =>
      one === tried?.item ? { ...one, local: tried.place } : one,
    );
    if (this.#week) fill(this.grid, weekGrid(this.#week, shown));
    if (tried) this.#chipOf(keyOf(tried.item))?.classList.add("moving");
    this.#chipOf(focused)?.focus({ preventScroll: !tried });
  }

  /** @param {string | undefined} key */
  #chipOf(key) {
    return findAll(this.grid, ".calendar-item").find((chip) => chip.dataset.key === key);
  }
}
