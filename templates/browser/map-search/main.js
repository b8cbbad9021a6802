// The search, for the map, which loads it when a reader first types.

import { matchingPapers } from "../search/answering.js";

papershelf.matchingPapers = matchingPapers;
