// Whether the reader has chosen to see a programme's times in their own zone. programme/clock.js does that.

import { ROOT } from "./page.js";

export const OWN_TIME_KEY = `papershelf:${new URL(ROOT).pathname}:own-time`;

export function wantsOwnTime() {
  try {
    return Boolean(localStorage.getItem(OWN_TIME_KEY));
  } catch {
    return false;
  }
}
