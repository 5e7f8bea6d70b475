// Numbers and counts as text.

/** @param {number} value */
export const number = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @param {number} count @param {string} noun */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;

/** Never looks certain or impossible unless it is. @param {number} chance */
export function percent(chance) {
  if (chance === 0 || chance === 1) return chance ? "100%" : "0%";
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${number(100 * chance, chance < 0.1 || chance > 0.99 ? 1 : 0)}%`;
}

/** @param {string[]} items */
export const joined = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * A left-to-right mark after each Hebrew or Arabic word keeps an English sentence and its numbers in order.
 * @param {string} text
 */
export const inOrder = (text) =>
  text.replace(/[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+(?=[\s=:,.)]|'?$|'\s)/g, "$&\u200e");

/** @template T @param {number} length @param {(index: number) => T} make */
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);
