// During the conference: what is on now, and what comes next.

import { element, part, t } from "../common/page.js";

const MINUTE = 60_000;
/** Nothing is "next" until the evening before. */
const HORIZON = 18 * 60 * MINUTE;
const WITHOUT_END = 30 * MINUTE;

/** Of the sessions on this page. */
export function showNow() {
  const holder = document.getElementById("ps-now");
  if (!holder) return;
  const now = Date.now();
  const timed = [...document.querySelectorAll(".ps-session")].flatMap((session) => {
    const time = /** @type {HTMLTimeElement | null} */ (session.querySelector(":scope > .ps-when time[datetime]"));
    if (!time) return [];
    const start = Date.parse(time.dateTime);
    return { session, start, end: time.dataset.end ? Date.parse(time.dataset.end) : start + WITHOUT_END };
  });
  const running = timed.filter(({ start, end }) => start <= now && now < end);
  const soonest = Math.min(...timed.map(({ start }) => start).filter((start) => start > now));
  const next = timed.filter(({ start }) => start === soonest && start - now < HORIZON);
  for (const one of timed) one.session.classList.toggle("ps-running", running.includes(one));

  const shown = [running, next].map((some) => some.map(({ session }) => session.textContent)).join("\n");
  if (shown === holder.dataset.shown) return; // so that a link keeps the focus
  holder.dataset.shown = shown;
  holder.replaceChildren(...group(t("on_now"), running), ...group(t("on_next"), next));
  holder.hidden = !holder.children.length;
}

/**
 * @param {string} label
 * @param {{session: Element}[]} found
 */
function group(label, found) {
  const lines = found.map(({ session }) => {
    const line = /** @type {HTMLElement} */ (part(".ps-when", session).cloneNode(true));
    const talks = session.querySelectorAll(".ps-card h3 a");
    line.append(" ", (talks.length === 1 ? talks[0] : part("h3 a", session)).cloneNode(true));
    return line;
  });
  return lines.length ? [element("div", {}, element("h2", {}, label), ...lines)] : [];
}

export function followNow() {
  showNow();
  setInterval(showNow, MINUTE / 3);
  document.addEventListener("visibilitychange", showNow); // a phone stops timers in a pocket
}
