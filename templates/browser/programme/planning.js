// The starred papers as stops in order of time. Nothing here needs a browser.

import { mapGently } from "../common/shelf.js";

/**
 * Times without an offset are all the venue's, so any one zone orders them.
 * @param {string} time
 */
function instant(time) {
  return Date.parse(/T\d\d:\d\d$/.test(time) ? `${time}Z` : time);
}

/**
 * @param {Shelf} shelf
 * @param {string[]} ids
 * @returns {Promise<{stops: Stop[], planned: number, unplanned: number}>} the counts are of papers
 */
export async function plan(shelf, ids) {
  /** @type {StoredSession[]} */
  const sessions = await shelf.file("sessions");
  const located = await mapGently(ids, (id) => shelf.locate(id));
  const papers = [...new Map(located.flatMap((paper) => (paper ? [[paper.id, paper]] : []))).values()];
  /** @type {Map<string, Stop>} */
  const stops = new Map();
  const placed = await mapGently(papers, async ({ id, ordinal }) => {
    /** @type {StoredSlot[]} */
    const slots = (await shelf.get("slots", id)) ?? [];
    for (const [number, rank, uid, poster, start, end = "", time = ""] of slots) {
      const [session, card, key] = [sessions[number], await shelf.card(ordinal), `${number} ${start}`];
      const when = start ? { start, end, time } : { start: session.start, end: session.end, time: session.time };
      if (!stops.has(key)) stops.set(key, { session, number, ...when, papers: [] });
      stops.get(key)?.papers.push({ card, rank, uid, poster });
    }
    return slots.length > 0;
  });
  for (const stop of stops.values()) stop.papers.sort((a, b) => a.rank - b.rank);
  const inOrder = [...stops.values()].sort((a, b) => {
    const areTimed = a.session.day === b.session.day && a.start && b.start;
    return (areTimed && instant(a.start) - instant(b.start)) || a.number - b.number;
  });
  const planned = placed.filter(Boolean).length;
  return { stops: inOrder, planned, unplanned: papers.length - planned };
}

/**
 * The stops in other sessions that overlap with this one. One that ends as the next begins is no clash.
 * @param {Stop} stop
 * @param {Stop[]} stops
 */
export function clashesOf(stop, stops) {
  const span = (/** @type {Stop} */ { start, end }) => [instant(start), end ? instant(end) : instant(start) + 1];
  const [start, end] = span(stop);
  return stops.filter((other) => {
    if (other.session === stop.session || !(stop.session.date || other.session.day === stop.session.day)) return false;
    const [otherStart, otherEnd] = span(other);
    return start < otherEnd && otherStart < end;
  });
}
