// The buttons that copy an issue. The build has put each form into its button.

import { ROOT, t, toast } from "../common/page.js";

const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("button[data-copy]")]);
const forms = Object.fromEntries(
  buttons.map(({ dataset }) => [dataset.copy, dataset.text?.replaceAll("~site~/", ROOT)]),
);

/** @param {string} kind */
function copy(kind) {
  // Unlike the Clipboard API, the event also works on a lab's server without https.
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", forms[kind === "html" ? "text" : kind]);
    if (kind === "html") event.clipboardData?.setData("text/html", forms.html);
  };
  document.addEventListener("copy", fill);
  toast(document.execCommand("copy") ? t("copied") : t("issue_copy_failed"));
  document.removeEventListener("copy", fill);
}

for (const button of buttons) {
  button.onclick = () => copy(button.dataset.copy ?? "");
  button.hidden = false;
}

// The folds that were open stay so on Back and reload.
const folds = /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll(".ps-fold")]);
for (const [position, fold] of folds.entries()) {
  fold.open ||= Boolean(history.state?.folds?.[position]);
  fold.ontoggle = () => history.replaceState({ ...history.state, folds: folds.map((one) => one.open) }, "");
}
