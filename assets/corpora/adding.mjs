// A draft and its choices. This tab keeps them, so that a reload finds the preview or the build again.
import { request } from "../shared/asking.mjs";
import { showValue, watch } from "../shared/controls.mjs";
import { actions, find } from "../shared/dom.mjs";
import { setProps, tabMemory } from "../shared/page.mjs";
import { panels } from "../shared/panel.mjs";
import { startUploads, takers } from "./uploads.mjs";

const TYPING_MS = 500;
const TYPED = ["name", "name_fields", "encoding", "stop_list"];

export function startAdding() {
  /** @type {Record<string, unknown>} */
  const defaults = JSON.parse(find("#drop").dataset.choices ?? "");
  const memory = tabMemory("draft", /** @type {Record<string, unknown>} */ ({}));
  let typing = 0;

  /** @param {Record<string, unknown>} choices */
  function update(choices, delay = 0) {
    memory.set(choices);
    clearTimeout(typing);
    typing = setTimeout(() => panels.outcome.refresh(), delay);
  }

  function showChoices() {
    for (const [name, usual] of Object.entries(defaults)) showValue(`choice-${name}`, memory.get()[name] ?? usual);
  }

  // A menu drops a value that is not among its options, and the real ones come with the preview.
  for (const name of ["text_column", "periods"].filter((each) => memory.get()[each])) {
    setProps(`choice-${name}`, { options: [memory.get()[name]] });
  }
  showChoices();
  for (const name of Object.keys(defaults)) {
    watch(`choice-${name}`, (value) =>
      update({ ...memory.get(), [name]: value ?? undefined }, TYPED.includes(name) ? TYPING_MS : 0),
    );
  }
  panels.outcome.extra = () => ({ ...memory.get(), name: undefined });
  panels.outcome.onData = ({ built }) => built && panels.library.ask();
  takers.new = (draft) => update({ ...memory.get(), draft });
  startUploads();
  actions.build = async () => {
    await request("build", memory.get());
    panels.outcome.ask();
  };
  actions.discardDraft = () => {
    request("discard-draft", { draft: memory.get().draft });
    update({});
    showChoices();
  };
}
