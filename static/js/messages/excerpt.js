const EXCERPT_LENGTH = 160;

/** @param {{text: string, files?: {name: string}[], forwarded?: {text: string} | null}} message */
export const excerpt = ({ text, files = [], forwarded }) =>
  [...(text || forwarded?.text || files.map(({ name }) => name).join(", "))]
    .slice(0, EXCERPT_LENGTH)
    .join("");
