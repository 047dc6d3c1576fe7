// The catalogue that came with the page, read as catchten/locale reads it.

/** @type {import("./types.js").Constants} */
export const constants = JSON.parse(document.getElementById("constants")?.textContent ?? "");
export const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);

/**
 * @param {string} key
 * @param {Record<string, string | number>} fields
 * @returns {string}
 */
export function say(key, fields = {}) {
  return constants.words[key].replace(/\{(\w+)(?::([\w.]+))?\}/g, (_, field, table) =>
    table ? name(table, fields[field]) : String(fields[field]),
  );
}

/**
 * What a table of the catalogue calls a value.
 * @param {string} table
 * @param {string | number} value
 */
export function name(table, value) {
  if (["card", "the_card"].includes(table))
    return say(table, { rank: `${value}`[0], suit: `${value}`[1] });
  if (typeof value === "number" && `${table}.other` in constants.words) {
    const key = `${table}.${plurals.select(value)}`;
    return say(key in constants.words ? key : `${table}.other`, { n: value });
  }
  return constants.words[`${table}.${value}`] ?? String(value);
}

/** @param {string[]} names */
export function join(names) {
  if (names.length < 2) return names.join("");
  return say("and", { first: names.slice(0, -1).join(", "), last: names[names.length - 1] });
}

/**
 * Keep a right-to-left name from reordering the sentence around it.
 * @param {string} text
 */
export function isolate(text) {
  return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text;
}

/**
 * @param {number} value
 * @param {boolean} signed
 */
export function number(value, signed = false) {
  const signDisplay = signed ? "exceptZero" : "auto";
  return value.toLocaleString(language, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
    signDisplay,
  });
}

/**
 * In the browser's own variety of the page's language, if it has one.
 * @param {Date} when
 * @param {Intl.DateTimeFormatOptions} style
 */
export function date(when, style) {
  const locale = navigator.languages.find((one) => one.startsWith(language)) ?? language;
  return when.toLocaleString(locale, style);
}
