// Times as the venue has them, which is how they are written, or in the reader's own zone.

import { OWN_TIME_KEY, wantsOwnTime } from "../common/own-time.js";
import { button, element, t } from "../common/page.js";

const LANGUAGE = document.documentElement.lang || "en";
const CLOCK = new Intl.DateTimeFormat("en", { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(LANGUAGE, { weekday: "short", month: "short", day: "numeric" });
const ZONE = new Intl.DateTimeFormat(LANGUAGE, { timeZoneName: "short" });
let isOwn = wantsOwnTime();

function times() {
  return /** @type {HTMLTimeElement[]} */ ([...document.querySelectorAll(":is(.ps-when, .ps-session) time[datetime]")]);
}

/** @param {Date} moment */
function zoneName(moment) {
  return ZONE.formatToParts(moment).find(({ type }) => type === "timeZoneName")?.value ?? "";
}

/**
 * Under the heading of the venue's day, a time names the reader's day only where that is another.
 * @param {HTMLTimeElement} time
 */
function ownText({ dateTime, dataset }) {
  const start = new Date(dateTime);
  const clock = CLOCK.format(start) + (dataset.end ? `–${CLOCK.format(new Date(dataset.end))}` : "");
  if ("alone" in dataset) return `${DAY.format(start)} ${clock} ${zoneName(start)}`;
  return start.getDate() === Number(dateTime.slice(8, 10)) ? clock : `${DAY.format(start)} ${clock}`;
}

/** @param {HTMLTimeElement} time */
function isElsewhere({ dateTime }) {
  const start = new Date(dateTime);
  return CLOCK.format(start) !== dateTime.slice(11, 16) || start.getDate() !== Number(dateTime.slice(8, 10));
}

function showTimes() {
  const all = times();
  for (const time of all) {
    time.dataset.written ??= time.textContent ?? "";
    const text = isOwn ? ownText(time) : time.dataset.written;
    if (time.textContent !== text) time.textContent = text;
  }
  const holder = document.getElementById("ps-clock");
  const away = all.find(isElsewhere);
  if (holder && away && !holder.querySelector("button")) offerChoice(holder, new Date(away.dateTime));
}

/**
 * @param {HTMLElement} holder
 * @param {Date} sample
 */
function offerChoice(holder, sample) {
  const labels = [t("venue_time"), t("own_time", { zone: zoneName(sample) })];
  if (holder.dataset.zone) labels[0] += ` (${holder.dataset.zone})`;
  const buttons = labels.map((label, at) => button(label, () => choose(at === 1)));
  const mark = () => buttons.forEach((one, at) => (one.ariaPressed = String(isOwn === (at === 1))));
  const choose = (/** @type {boolean} */ own) => {
    isOwn = own;
    mark();
    showTimes();
    try {
      if (own) localStorage.setItem(OWN_TIME_KEY, "1");
      else localStorage.removeItem(OWN_TIME_KEY);
    } catch {
      // The choice then holds for this page alone.
    }
  };
  mark();
  holder.replaceChildren(element("span", { role: "group", ariaLabel: t("time_zone") }, ...buttons));
}

/** Also for the rows that a search or a list draws later. */
export function keepTime() {
  showTimes();
  new MutationObserver(showTimes).observe(document.body, { childList: true, subtree: true });
}
