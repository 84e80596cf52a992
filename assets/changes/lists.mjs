// The pasted list and the files of gold labels. They are too long for the address, so this tab keeps them, by corpus.
import { showValue, watch } from "../shared/controls.mjs";
import { say } from "../shared/dialogs.mjs";
import { actionButton, actions, element, find } from "../shared/dom.mjs";
import { about, setProps, tabMemory } from "../shared/page.mjs";
import { panels } from "../shared/panel.mjs";

const TYPING_MS = 400;

/** @typedef {{ targets: string, gold: string[][] }} Lists Each gold file is its name and its data URL. */

/** @returns {() => Lists} */
export function startLists() {
  const memory = tabMemory(`lists ${about.corpus}`, /** @type {Lists} */ ({ targets: "", gold: [] }));
  let lists = memory.get();
  let typing = 0;

  function showGold() {
    const remove = (/** @type {string} */ name) =>
      actionButton("removeGold", name, { className: "link", ariaLabel: `Remove ${name}` }, "Remove");
    find("#gold-files").replaceChildren(...lists.gold.map(([name]) => element("li", {}, name, " ", remove(name))));
  }

  /** @param {Partial<Lists>} changes */
  function update(changes, delay = 0) {
    lists = { ...lists, ...changes };
    showGold();
    clearTimeout(typing);
    typing = setTimeout(() => panels.changes.refresh(), delay);
    try {
      memory.set(lists);
    } catch {
      say("These lists are too long for the browser to keep, so a reload will forget them.");
    }
  }

  showValue("targets", lists.targets);
  showGold();
  watch("targets", (targets) => update({ targets: targets ?? "" }, TYPING_MS));
  watch("gold", (/** @type {string[]} */ contents) => {
    /** @type {string[]} */
    const names = window.dash_component_api.getLayout("gold").props.filename;
    const others = lists.gold.filter(([name]) => !names.includes(name));
    update({ gold: [...others, ...names.map((name, place) => [name, contents[place]])] });
    setProps("gold", { contents: null }); // Or the same file could not be chosen again.
  });
  actions.removeGold = (removed) => update({ gold: lists.gold.filter(([name]) => name !== removed) });
  return () => lists;
}
