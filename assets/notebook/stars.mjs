// Starring a sentence, and showing which are starred.
import { request } from "../shared/asking.mjs";
import { say } from "../shared/dialogs.mjs";
import { actionButton, actions, element, on, once } from "../shared/dom.mjs";
import { changed, chore, notebook, onChange } from "./store.mjs";

const style = element("style", {});
/** Each sentence's entry, in the bin or not, by the identity that the sentence has now. @type {Map<string, import("./store.mjs").Entry>} */
let entries = new Map();

const isStarred = (/** @type {string} */ sentence) => entries.get(sentence)?.deleted === false;

/** @param {string} id */
export const undo = (id) => actionButton("binEntry", { id, deleted: false }, { className: "link" }, "Undo");

/** By a style rule, so that a star shows wherever and whenever its sentence is drawn. */
async function showStars() {
  /** @type {import("./store.mjs").Entry[]} */
  const stars = await notebook("entries", { kind: "sentence" });
  stars.sort((a, b) => Number(b.deleted) - Number(a.deleted)); // Of two for one sentence, the one out of the bin wins.
  const identities = stars.map(({ content }) => `${content?.identity}`);
  const places = stars.length ? (await request("places", { identities })).data : [];
  entries = new Map(stars.map((entry, number) => [places[number] ?? identities[number], entry]));
  const selectors = [...entries.keys()]
    .filter(isStarred)
    .map((each) => `.star[data-sentence="${CSS.escape(each)}"]::before`);
  style.textContent = selectors.length ? `${selectors} { content: "★"; color: var(--star); }` : "";
}

/** @param {{ sentence: string }} wanted @param {HTMLElement} button */
async function toggle(wanted, button) {
  const [known, deleted] = [entries.get(wanted.sentence), isStarred(wanted.sentence)];
  if (known && deleted) await notebook("delete", { id: known.id, deleted });
  else await notebook("add", known ?? (await request("keep-sentence", wanted)).data);
  button.ariaPressed = `${!deleted}`;
  say(...(known && deleted ? ["Moved to the notebook's bin. ", undo(known.id)] : ["Kept in the notebook."]));
  await changed();
}

export function startStars() {
  document.head.append(style);
  const showing = chore("stars", showStars);
  onChange.push(() => showing.ask());
  on("focusin", ".star", (star) => star.setAttribute("aria-pressed", isStarred(star.dataset.sentence)));
  // In turn, so that each click acts on the star as the last one left it.
  let turn = Promise.resolve();
  actions.star = once((wanted, button) => {
    turn = turn.catch(() => {}).then(() => toggle(wanted, button));
    return turn;
  });
}
