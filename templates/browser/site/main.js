// What runs on every page.

import { startOffline } from "../common/offline.js";
import { wantsOwnTime } from "../common/own-time.js";
import { element } from "../common/page.js";
import { recommend } from "../common/personal.js";
import { loadScript } from "../common/scripts.js";
import { addStar, showListState } from "../common/stars.js";
import { LIST_CHANGED } from "../common/storage.js";
import { addAbstracts, addOpenAll } from "./abstracts.js";
import { startSkimming } from "./skim.js";
import { addForYouLink } from "./for-you.js";
import { addHeaderSearch } from "./header.js";
import { addPaperTools } from "./paper.js";
import { addTranslationSwitch } from "./translations.js";

document.body.append(element("div", { className: "ps-toast", role: "status" }));
if (!document.querySelector(".ps-own-tabs")) addHeaderSearch(); // a guest leaves the header to its host
addAbstracts();
addOpenAll();
addForYouLink();
startSkimming();
addPaperTools();
addTranslationSwitch();
for (const card of document.querySelectorAll(".ps-card")) addStar(/** @type {HTMLElement} */ (card));
showListState();
addEventListener(LIST_CHANGED, showListState);
startOffline();
// If it fails to load, the times stay the venue's, and say so.
if (wantsOwnTime() && !document.getElementById("ps-clock")) loadScript("programme").catch(() => {});
papershelf.recommend = recommend;
