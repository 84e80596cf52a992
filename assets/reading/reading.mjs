// What the close-reading panels need besides being filled: the reader's place, and names for senses.
import { shown } from "../shared/address.mjs";
import { request } from "../shared/asking.mjs";
import { openDialog } from "../shared/dialogs.mjs";
import { actions, element, find, findAll, on, once } from "../shared/dom.mjs";
import { panels } from "../shared/panel.mjs";

/**
 * A visitor's senses, which go with each request since the server draws them.
 * @typedef {{ of: (words: string[]) => object, keep: (word: string, parts: unknown) => Promise<unknown> }} Namings
 */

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

/** @param {Namings} namings @param {{ name: string, sense: string, others: string[][] }} card Senses go by their stamps. */
function editSense(namings, { name, sense, others }) {
  const box = element("input", { value: name });
  const choices = others.map(([other, value]) => element("option", { value }, other));
  const menu = element("select", {}, element("option", { value: "" }, "Keep it apart"), ...choices);
  const help = "A name stays with these uses. Save an empty name to undo a renaming or a merger.";
  const fields = [
    element("label", {}, "Name", box),
    element("label", { hidden: !choices.length }, "Merge it into", menu),
    element("p", { className: "help" }, help),
  ];
  openDialog("Rename or merge this sense", fields, "Save", async () => {
    try {
      const { data } = await request("rename-sense", {
        ...panels.senses.question(),
        sense,
        name: box.value,
        into: menu.value,
      });
      if (data) await namings.keep(data.word, data.parts);
    } finally {
      panels.senses.ask();
    }
  });
  box.select();
}

/** @param {Namings} namings */
export function startReading(namings) {
  keepPlace();
  const words = () => [...shown.getAll("of"), ...shown.getAll("word")];
  for (const panel of [panels.senses, panels.lines]) panel.extra = () => ({ namings: namings.of(words()) });
  actions.editSense = once((card) => editSense(namings, card));
}
