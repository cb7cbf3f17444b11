// Django's catalog script runs before any module and defines `django`.

/** @param {string} text */
export const gettext = (text) => window.django.gettext(text);
/** @param {string} context @param {string} text */
export const pgettext = (context, text) => window.django.pgettext(context, text);
/** @param {string} one @param {string} many @param {number} count */
export const ngettext = (one, many, count) => window.django.ngettext(one, many, count);

/**
 * Fills `%(name)s` placeholders.
 * @param {string} text
 * @param {object} values
 */
export const interpolate = (text, values) => window.django.interpolate(text, values, true);

export const language = document.documentElement.lang;
/** @param {number} number */
export const formatNumber = (number) => number.toLocaleString(language);

/** @param {number} bytes */
export function formatBytes(bytes) {
  const power = Math.min(3, Math.max(1, Math.floor(Math.log2(bytes) / 10)));
  const unit = ["kilobyte", "megabyte", "gigabyte"][power - 1];
  return Math.max(0.1, bytes / 1024 ** power).toLocaleString(language, {
    style: "unit",
    unit,
    maximumFractionDigits: 1,
  });
}
