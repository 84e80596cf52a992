// What the close-reading panels need besides being filled: the reader's place, and names for senses.
import { channels } from "../shared/asking.mjs";
import { openDialog } from "../shared/dialogs.mjs";
import { actions, element, find, findAll, on } from "../shared/dom.mjs";
import { panels } from "../shared/panel.mjs";

/** @typedef {{ get: () => unknown, set: (word: string, found: string[], name: string) => Promise<unknown> }} Names */

/** @param {HTMLElement} control */
const nameOf = (control) => control.title || control.closest("label")?.firstChild?.textContent || control.textContent;

function keepPlace() {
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

/** @param {Names} names @param {{ word: string, found: string[], name: string, others: Record<string, string[]> }} sense */
function editSense(names, { word, found, name, others }) {
  const box = element("input", { value: name });
  const choices = Object.keys(others).map((other) => element("option", { value: other }, other));
  const menu = element("select", {}, element("option", { value: "" }, "Keep it apart"), ...choices);
  const fields = [
    element("label", {}, "Name", box),
    element("label", { hidden: !choices.length }, "Merge it into", menu),
    element(
      "p",
      { className: "help" },
      "Senses with one name count as one. Save an empty name to undo a renaming or a merger.",
    ),
  ];
  openDialog("Rename or merge this sense", fields, "Save", async () => {
    // In a merger, a name that the reader gave wins over an automatic one.
    const joined = others[menu.value] ?? [];
    const keepsOwn = !menu.value || (box.value && !found.includes(box.value) && joined.includes(menu.value));
    await names.set(word, [...found, ...joined], keepsOwn ? box.value : menu.value);
    channels.senses.ask();
  });
  box.select();
}

/** @param {Names} names */
export function startReading(names) {
  keepPlace();
  for (const panel of [panels.senses, panels.lines]) panel.extra = () => ({ names: names.get() });
  actions.editSense = (sense) => editSense(names, sense);
}
