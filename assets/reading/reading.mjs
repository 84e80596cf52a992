// Keeps the reader's place in the close-reading panels, which are drawn afresh.
import { find, findAll, on } from "../shared/dom.mjs";

/** @param {HTMLElement} control */
const nameOf = (control) => control.title || control.closest("label")?.firstChild?.textContent || control.textContent;

export function startReading() {
  let focused = "";
  let here = "";
  on("focusin", "*", (target) => {
    focused = target.closest("#reading") ? nameOf(target) : "";
  });
  new MutationObserver(() => {
    const [sentence] = findAll("#reading .here");
    if (sentence && sentence.textContent !== here) sentence.closest("div")?.scrollTo(0, sentence.offsetTop - 220);
    here = sentence?.textContent ?? "";
    // A control that is drawn afresh would drop a keyboard user back to the top of the page.
    if (focused && document.activeElement === document.body) {
      findAll("#reading :is(button, select, input)")
        .find((each) => nameOf(each) === focused)
        ?.focus({ preventScroll: true });
    }
  }).observe(find("#reading"), { subtree: true, childList: true, characterData: true });
}
