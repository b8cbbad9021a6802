// The reading list in the browser's storage. docs/reading.md specifies the format.

import { ROOT, t, toast } from "./page.js";

const LIST_VERSION = 1;
// Digests on GitHub Pages share an origin, and so does everything on a disk.
const LIST_KEY = `papershelf:${new URL(ROOT).pathname}:list`;
export const LIST_CHANGED = "papershelf:list";

/** @returns {SavedList} */
export function emptyList() {
  return { format: "papershelf-list", version: LIST_VERSION, papers: Object.create(null) };
}

/** @param {unknown} id */
export function isPaperId(id) {
  return typeof id === "string" && /^[a-z0-9]{8,32}$/.test(id);
}

/**
 * @param {Partial<Record<keyof SavedPaper, unknown>>} values
 * @returns {SavedPaper}
 */
export function savedPaper(values) {
  const { added = new Date().toISOString(), heading = "", note = "", read } = values;
  return { ...values, added: String(added), heading: String(heading), note: String(note), read: read === true };
}

/**
 * @param {string} text
 * @returns {SavedList | undefined} nothing if it is damaged, or of a later version
 */
export function parseList(text) {
  try {
    const { format, version, papers } = JSON.parse(text);
    const list = emptyList();
    if (format !== list.format || version !== LIST_VERSION) return undefined;
    for (const [id, values] of Object.entries(papers)) {
      if (!isPaperId(id)) return undefined;
      list.papers[id] = savedPaper(values);
    }
    return list;
  } catch {
    return undefined;
  }
}

export function storedText() {
  try {
    return localStorage.getItem(LIST_KEY);
  } catch {
    return null;
  }
}

export function readList() {
  const text = storedText();
  return text === null ? emptyList() : parseList(text);
}

/**
 * Every change starts from what is stored now, so tabs don't undo each other. What can't be read is never replaced.
 * @param {(papers: SavedList["papers"]) => unknown} change
 * @returns {boolean} whether it was saved
 */
export function changeList(change) {
  const list = readList();
  if (!list) {
    toast(t("storage_unreadable"));
    return false;
  }
  change(list.papers);
  try {
    localStorage.setItem(LIST_KEY, JSON.stringify(list));
  } catch {
    toast(t("storage_failed"));
    return false;
  }
  dispatchEvent(new Event(LIST_CHANGED));
  return true;
}

/**
 * Put a paper in without losing anything of what is there: two different notes are both kept.
 * @param {SavedList["papers"]} papers
 * @param {string} id
 * @param {SavedPaper} incoming
 */
export function addPaper(papers, id, incoming) {
  const own = (papers[id] ??= incoming);
  own.read ||= incoming.read;
  if (!own.note.includes(incoming.note)) own.note = [own.note, incoming.note].filter(Boolean).join("\n\n");
}

/** Tell this page of changes that were made in other tabs, or while it was away. */
export function watchList() {
  addEventListener(
    "storage",
    ({ key }) => (key === LIST_KEY || key === null) && dispatchEvent(new Event(LIST_CHANGED)),
  );
  addEventListener("pageshow", ({ persisted }) => persisted && dispatchEvent(new Event(LIST_CHANGED)));
}

/** @param {Map<string, string>} moves from former ids to present ones */
export function followMerges(moves) {
  changeList((papers) => {
    for (const [old, id] of moves) {
      if (papers[old]) addPaper(papers, id, papers[old]);
      delete papers[old];
    }
  });
}
