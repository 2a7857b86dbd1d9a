import { currentLocale, t } from "./text.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", DAY],
  ["hour", HOUR],
  ["minute", 60],
  ["second", 1],
];

/** @param {number} seconds @returns {[Intl.RelativeTimeFormatUnit, number]} */
function rounded(seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds >= each) ?? ["second", 1];
  return [unit, Math.round(seconds / size)];
}

/** Such as "3 days". @param {number} seconds */
export function roughly(seconds) {
  const [unit, count] = rounded(Math.max(0, seconds));
  return count.toLocaleString(currentLocale(), { style: "unit", unit, unitDisplay: "long" });
}

/** Minutes and seconds, until those would be too many to read. @param {number} seconds */
export function duration(seconds) {
  if (seconds >= HOUR) return roughly(seconds);
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** @param {number} time In milliseconds. */
export function date(time) {
  return new Date(time).toLocaleDateString(currentLocale(), { dateStyle: "medium" });
}

/** @param {number} time In milliseconds. */
export function ago(time) {
  const seconds = (Date.now() - time) / 1000;
  if (seconds < 60) return t("just_now");
  if (seconds > 7 * DAY) return date(time);
  const [unit, count] = rounded(seconds);
  return new Intl.RelativeTimeFormat(currentLocale()).format(-count, unit);
}
