/** Numbers and times as text. Every time is in UTC, as the ledger's hours are. */

export const HOUR_MS = 3_600_000;

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
const DAY = new Intl.DateTimeFormat("en", { timeZone: "UTC", month: "short", day: "numeric" });

/** @param {number | null} value */
export function number(value) {
  return value === null ? "–" : WHOLE.format(value).replace("-", "−");
}

export function short(value) {
  if (Math.abs(value) < 1000) return number(value);
  return SHORT.format(value).replace("-", "−").replace("K", "k");
}

export function signed(value) {
  return value > 0 ? `+${number(value)}` : number(value);
}

export function percent(part, whole) {
  return whole ? PERCENT.format(part / whole).replace("-", "−") : "–";
}

/** `1 player`, `2 players`. */
export function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** `late_timers` and `ReverseTransfer` become `Late timers` and `Reverse transfer`. */
export function sentence(name) {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** As the API takes it. @param {string | number} at */
export function iso(at) {
  return new Date(at).toISOString().replace(".000", "");
}

export function day(at) {
  return DAY.format(new Date(at));
}

export function clock(at) {
  return iso(at).slice(11, 16);
}

export function time(at) {
  return `${day(at)}, ${clock(at)}`;
}

export function exactTime(at) {
  return `${iso(at).slice(0, 10)} ${iso(at).slice(11, 19)} UTC`;
}

export function duration(seconds) {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
