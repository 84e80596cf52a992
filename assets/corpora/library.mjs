// The library's cards.
import { onShown, view } from "../shared/address.mjs";
import { request } from "../shared/asking.mjs";
import { actions, findAll } from "../shared/dom.mjs";
import { panels } from "../shared/panel.mjs";

export function startLibrary() {
  /** The card that is unfolded, and what it shows. @type {{ key?: string, shows?: string }} */
  let card = {};
  // Another tab may have changed the library, so each visit to this view is a new question.
  let visits = 0;
  onShown.push(() => {
    if (view !== "corpora") visits += 1;
  });
  panels.library.extra = () => ({ ...card, visits });
  actions.unfold = (wanted) => {
    card = wanted;
    panels.library.ask();
  };
  actions.alterCorpus = async ({ to, key, shows }, button) => {
    const [entry] = /** @type {HTMLInputElement[]} */ (findAll("#library-entry"));
    button.inert = true;
    const { data } = await request(to, { key, entry: entry?.value }).finally(() => button.removeAttribute("inert"));
    if (data?.gone) location.href = "/?tab=corpora";
    else actions.unfold({ key, shows }, button);
  };
}
