// Who is meant by text that was typed or pasted, and not picked from a list.
import { api } from "../api.js";
import { gettext, interpolate } from "../i18n.js";

const USERNAMES = /^@\S+(\s+@\S+)*$/;

/** @param {string} one @param {string} other */
const same = (one, other) => one.localeCompare(other, undefined, { sensitivity: "accent" }) === 0;

/** @param {string} name */
async function personCalled(name) {
  const { users } = await api.get("/users", { q: name });
  const [person, namesake] = users.filter((one) =>
    name.startsWith("@")
      ? same(`@${one.username}`, name)
      : same(one.username, name) || same(one.name, name),
  );
  if (person && !namesake) return person;
  const problem = person
    ? gettext("Several people are called “%(name)s”. Choose one from the list.")
    : gettext(
        "Nobody here is called “%(name)s”. Choose from the list, or put commas between names.",
      );
  throw new Error(interpolate(problem, { name }));
}

/**
 * Each name must be the whole name of exactly one person. A space does not part names: the words of
 * one person's name may be the usernames of others.
 * @param {string} typed
 */
export async function peopleCalled(typed) {
  const text = typed.replace(/\s+/g, " ");
  const hasCommas = /[,;]/.test(text);
  // As in "Berg, Anna".
  const isOneName = hasCommas && (await api.get("/users", { q: text })).users.length > 0;
  const names = (isOneName ? [text] : text.split(/[,;]/))
    .map((name) => name.trim())
    .flatMap((name) => (USERNAMES.test(name) ? name.split(" ") : name))
    .filter(Boolean);
  return Promise.all(names.map(personCalled));
}
