/** @param {string} text */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * The items with a name that holds what was typed, in any case and without accents: whole names
 * first, then beginnings.
 * @template Item
 * @param {Item[]} items
 * @param {string} typed
 * @param {(item: Item) => (string | undefined)[]} namesOf
 */
export function matching(items, typed, namesOf) {
  const wanted = fold(typed.trim().replace(/^[#@]/, ""));
  if (!wanted) return items;
  /** @param {string} name */
  const closeness = (name) =>
    [
      name === wanted,
      name.startsWith(wanted),
      name.includes(` ${wanted}`) || name.startsWith(wanted),
      name.includes(wanted),
    ].filter(Boolean).length;
  return items
    .map((item) => ({
      item,
      score: Math.max(...namesOf(item).map((name) => closeness(fold(name ?? "")))),
    }))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score)
    .map(({ item }) => item);
}
