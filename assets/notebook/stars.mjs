// Starring a sentence, and showing which are starred.
import { onShown } from "../shared/address.mjs";
import { Channel, request } from "../shared/asking.mjs";
import { say } from "../shared/dialogs.mjs";
import { actionButton, actions, element, on } from "../shared/dom.mjs";
import { changed, notebook, onChange } from "./store.mjs";

const style = element("style", {});
/** From a sentence to its entry. @type {Map<number, number>} */
let starred = new Map();

/** A rebuild may have moved a starred sentence. @param {number} entry */
export const placeOf = (entry) => [...starred].find(([, id]) => id === entry)?.[0];

/** @param {number} id */
export const undo = (id) => actionButton("deleteEntry", { id, deleted: false }, { className: "link" }, "Undo");

/** By a style rule, so that a star shows wherever and whenever its sentence is drawn. */
async function showStars() {
  const entries = await notebook("entries", { kind: "sentence" });
  const kept = entries.map((/** @type {any} */ { content }) => ({ content })); // A visitor's notes stay here.
  /** @type {(number | null)[]} */
  const places = entries.length ? (await request("places", { entries: kept })).data : [];
  starred = new Map(places.flatMap((place, number) => (place === null ? [] : [[place, entries[number].id]])));
  const selectors = [...starred.keys()].map((place) => `.star[data-sentence="${Number(place)}"]::before`);
  style.textContent = selectors.length ? `${selectors} { content: "★"; color: var(--star); }` : "";
  return { content: null, props: {}, data: null, pending: false };
}

/** @param {{ sentence: number }} wanted @param {HTMLElement} button */
async function toggle(wanted, button) {
  await showStars();
  const id = starred.get(wanted.sentence);
  if (id) await notebook("delete", { id, deleted: true });
  else await notebook("add", { kind: "sentence", content: (await request("keep-sentence", wanted)).data });
  button.ariaPressed = `${!id}`;
  say(...(id ? ["Taken out of the notebook. ", undo(id)] : ["Kept in the notebook."]));
  await changed();
}

export function startStars() {
  document.head.append(style);
  const channel = Object.assign(new Channel("stars", element("div", {})), { question: () => ({}), send: showStars });
  onChange.push(() => channel.ask());
  new Promise((first) => onShown.push(() => first(null))).then(() => channel.ask());
  on("focusin", ".star", (star) => star.setAttribute("aria-pressed", starred.has(Number(star.dataset.sentence))));
  // In turn, so that a double click does not keep a sentence twice.
  let turn = Promise.resolve();
  actions.star = (wanted, button) => {
    turn = turn.catch(() => {}).then(() => toggle(wanted, button));
    return turn;
  };
}
