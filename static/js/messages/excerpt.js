const EXCERPT_LENGTH = 160;

/** @param {{text: string, files?: {name: string}[]}} message */
export const excerpt = ({ text, files = [] }) =>
  [...(text || files.map(({ name }) => name).join(", "))].slice(0, EXCERPT_LENGTH).join("");
