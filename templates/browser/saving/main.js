// Loaded on demand: see common/offline.js.

import { resume, showControls } from "./controls.js";

papershelf.saving = { resume, showControls };
