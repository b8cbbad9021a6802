// The page "For you". Other pages load this script when they need its order: see common/personal.js.

import { listReady } from "../common/storage.js";
import { startPage } from "./page.js";
import { explain } from "./reasons.js";
import { orderForReader, recommend } from "./recommending.js";

papershelf.forYou = { explain, orderForReader, recommend };
if (document.querySelector("#ps-for-you")) listReady.then(startPage);
