// My schedule: the reading list by day.

import { LoadError, withShelf } from "../common/data.js";
import { button, element, failureNotice, pageUrl, part, saveFile, t } from "../common/page.js";
import { cardElement, showListState } from "../common/stars.js";
import { LIST_CHANGED, listReady, readList } from "../common/storage.js";
import { calendarOf } from "./calendar.js";
import { showNow } from "./now.js";
import { clashesOf, plan } from "./planning.js";

/** @param {Stop} stop */
function nameOf({ session, papers }) {
  return papers.length === 1 ? papers[0].card.heading : session.label;
}

/** @param {Planned} planned */
function row({ card, poster }) {
  const drawn = cardElement(card);
  const heading = part("h3", drawn);
  heading.ariaLevel = "4";
  if (poster) heading.prepend(element("b", {}, poster), " ");
  for (const repeated of drawn.querySelectorAll(".ps-when")) repeated.remove();
  const note = readList()?.papers[card.id]?.note;
  if (note) drawn.append(element("p", { className: "ps-own-note" }, note));
  return drawn;
}

/**
 * @param {Stop} stop
 * @param {Stop[]} clashes
 */
function drawStop({ session, time, papers }, clashes) {
  const when = element("p", { className: "ps-when", innerHTML: time }); // the build escaped it
  if (session.room && session.room !== session.label) when.append(" ", element("span", {}, session.room));
  const others = clashes.map(nameOf).join("; ");
  return element(
    "section",
    { className: clashes.length ? "ps-session ps-clashing" : "ps-session" },
    when,
    element("h3", {}, element("a", { href: pageUrl(session.page) }, session.label)),
    ...(others ? [element("p", { className: "ps-clash" }, t("clashes_with", { others }))] : []),
    ...papers.map(row),
  );
}

/**
 * A round of the posters is one entry, and each talk another.
 * @param {Stop} stop
 * @returns {Appointment[]}
 */
function appointmentsOf({ session, start, end, papers }) {
  const shared = { start: start || session.date, end, location: session.room };
  const line = (/** @type {Planned} */ { card, poster }) => `${poster} ${card.heading}`.trim();
  if (session.isPosters) {
    const summary = papers.length === 1 ? `${session.label}: ${line(papers[0])}` : session.label;
    const description = papers.map(line).join("\n");
    return [{ ...shared, uid: `my-${session.uid}`, summary, description, url: pageUrl(session.page) }];
  }
  return papers.map(({ uid, card }) => {
    return { ...shared, uid, summary: card.heading, description: session.label, url: pageUrl(`papers/${card.id}`) };
  });
}

export async function startSchedule() {
  const [holder, status] = [part("#ps-plan"), part("#ps-status")];
  /** @type {Stop[]} */
  let dated = [];
  /** @type {string | undefined} */
  let drawn;
  const save = button(t("save_calendar"), () => saveFile("my-schedule.ics", calendarOf(dated.flatMap(appointmentsOf))));
  const printing = button(t("print_schedule"), () => print());
  save.classList.add("ps-primary");
  save.hidden = printing.hidden = true;
  part("#ps-schedule-tools").prepend(save, printing);

  async function draw() {
    const ids = Object.keys(readList()?.papers ?? {});
    const wanted = ids.join();
    if (wanted === drawn) return;
    drawn = wanted;
    try {
      const { stops, planned, unplanned } = await withShelf((shelf) => plan(shelf, ids));
      if (wanted !== drawn) return;
      const clashes = stops.map((stop) => clashesOf(stop, stops));
      const parts = stops.flatMap((stop, at) => {
        const isFirst = stop.session.day !== stops[at - 1]?.session.day;
        return [...(isFirst ? [element("h2", {}, stop.session.day || t("no_day"))] : []), drawStop(stop, clashes[at])];
      });
      holder.replaceChildren(...parts);
      const counts = [
        planned ? t("n_papers", { n: planned }) : t("schedule_empty"),
        clashes.flat().length && t("n_clashes", { n: clashes.flat().length / 2 }),
        unplanned && t("n_unplanned", { n: unplanned }),
      ];
      status.textContent = counts.filter(Boolean).join(" • ");
      dated = stops.filter(({ session }) => session.date);
      [save.hidden, printing.hidden] = [!dated.length, !stops.length];
      showListState();
      showNow();
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      drawn = undefined;
      holder.replaceChildren(failureNotice(draw));
    }
  }

  await listReady;
  addEventListener(LIST_CHANGED, draw);
  await draw();
}
