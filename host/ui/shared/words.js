// Numbers, times and errors, as the pages write them. Workers may use this too.

/** @param {number} count @param {string} noun */
export const countOf = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** As toFixed, but an exact half goes to the even side, as in the terminal. @param {number} number */
export function fixed(number, digits = 0) {
  const isHalf = Math.abs(number * 2 ** (digits + 1)) % 2 === 1;
  const scale = 10 ** digits / 2;
  return (isHalf ? Math.round(number * scale) / scale : number).toFixed(digits);
}

/** @param {number} number */
export const whole = (number) => Number(fixed(number)).toLocaleString("en");

/** With a true minus sign, and no sign on zero. @param {number} number */
export function signed(number, digits = 0) {
  const size = fixed(Math.abs(number), digits);
  return Number(size) === 0 ? size : (number < 0 ? "−" : "+") + size;
}

/** @param {number} part @param {number} total */
export const percent = (part, total) => (total ? `${fixed((100 * part) / total, 1)}%` : "–");

/** @param {number} ms */
export function duration(ms) {
  if (ms < 10) return `${Number(fixed(ms, 1))} ms`;
  if (ms < 999.5) return `${fixed(ms)} ms`;
  if (ms < 100_000) return `${fixed(ms / 1000, ms < 10_000 ? 2 : 1)} s`;
  return ms < 6_000_000 ? `${whole(ms / 60_000)} min` : `${fixed(ms / 3_600_000, 1)} h`;
}

const SHORT_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
export const timeOf = (/** @type {number} */ seconds) => SHORT_TIME.format(1000 * seconds);
export const timeAgo = (/** @type {number} */ ms) => timeOf((Date.now() - ms) / 1000);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
