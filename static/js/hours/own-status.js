// One's own status, under one's name in the sidebar.
import { api, ignoreApiError } from "../api.js";
import { fill, find, icon } from "../dom.js";
import { live } from "../live.js";
import { page } from "../page.js";
import { statusInWords } from "./words.js";

const REDRAW_MS = 20_000;

export function showOwnStatus() {
  const line = find(document, ".sidebar-me .hint");
  const show = () => {
    const words = statusInWords(page.status);
    const bell = words && page.status?.quiet && [icon("bell-off"), " "];
    fill(line, bell, words || `@${page.me.username}`).title = words;
  };
  const reread = async () => {
    page.status = (await api.get("/me/status").catch(ignoreApiError)) ?? page.status;
    show();
  };
  live.on("availability_changed", ({ user_id }) => user_id === page.me.id && reread());
  live.on("stale", ({ chat_id }) => chat_id || reread());
  setInterval(show, REDRAW_MS);
  show();
}
