// Tells what pasted text is, and writes it as a table or a block of code.

const CODE_LINE = /^(?: {2}|\t|\$ |>>> |[+|][-=]{3}|\| |\[?\d{4}-\d\d-\d\d[ T]\d\d:)|[{}]$|[)\w];$/;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)]) \D/;
const TABLE_RULE = /^(?=.*\|)[|: ]*-[-|: ]*$/;

/** @param {string} text */
const linesOf = (text) => text.replace(/^\n+/, "").replace(/\n$/, "").split("\n");

/**
 * @param {string} text
 * @returns {"table" | "code" | null}
 */
export function kindOf(text) {
  const lines = linesOf(text).filter(Boolean);
  if (lines.length < 2 || text.includes("```") || TABLE_RULE.test(lines[1])) return null;
  const rows = lines.map((line) => line.split("\t"));
  const isGrid = rows[0].length > 1 && rows.every((row) => row.length === rows[0].length);
  if (isGrid && rows.some(([first]) => first)) return "table";
  const likeCode = lines.filter((line) => CODE_LINE.test(line) && !LIST_ITEM.test(line));
  return likeCode.length * 4 >= lines.length ? "code" : null;
}

/** @param {string} text */
export const asCode = (text) => ["```", ...linesOf(text), "```"].join("\n");

/** @param {string} text Cells between tabs. The first row gives the headings. */
export function asTable(text) {
  const [headings, ...rows] = linesOf(text)
    .filter(Boolean)
    .map((line) => line.split("\t"));
  /** @param {string} cell */
  const escaped = (cell) => cell.replace(/`[^`]+`|\|/g, (part) => (part === "|" ? "\\|" : part));
  return [headings, headings.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map(escaped).join(" | ")} |`)
    .join("\n");
}
