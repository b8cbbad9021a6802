// The programme, a session's page and My schedule. Other pages load this for a reader who chose their own time.

import { LoadError, withShelf } from "../common/data.js";
import { offerOffline } from "../common/offline.js";
import { button, pageUrl, part, saveFile, t, toast } from "../common/page.js";
import { showListState, starButton } from "../common/stars.js";
import { calendarOf } from "./calendar.js";
import { keepTime } from "./clock.js";
import { followNow } from "./now.js";
import { startSchedule } from "./schedule.js";

/** @param {string} page */
async function saveSession(page) {
  /** @type {StoredSession[]} */
  const sessions = await withShelf((shelf) => shelf.file("sessions"));
  const appointments = sessions
    .filter((session) => session.page === page)
    .map(({ uid, label, start, end, room }) => {
      return { uid, summary: label, start, end, location: room, description: "", url: pageUrl(page) };
    });
  saveFile(`${page.split("/")[1]}.ics`, calendarOf(appointments));
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof LoadError)) throw error;
  toast(t("load_failed"));
}

keepTime();
if (document.getElementById("ps-now")) {
  followNow();
  offerOffline(part("#ps-offline")).catch(report);
}
if (document.getElementById("ps-schedule")) startSchedule();

for (const item of /** @type {NodeListOf<HTMLElement>} */ (
  document.querySelectorAll(".ps-session li[data-paper-id]")
)) {
  item.append(starButton(item.dataset.paperId ?? "", part("a", item).textContent ?? ""));
}
showListState();

const session = /** @type {HTMLElement | null} */ (document.querySelector("[data-session]"));
if (session?.querySelector("time[datetime]")) {
  const save = button(t("add_to_calendar"), () => saveSession(session.dataset.session ?? "").catch(report));
  part("#ps-session-tools").prepend(save);
}
