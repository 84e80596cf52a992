// The notebook, wherever it is kept.
import { exactly, onShown } from "../shared/address.mjs";
import { Channel, replyOf, request } from "../shared/asking.mjs";
import { element } from "../shared/dom.mjs";
import { about } from "../shared/page.mjs";
import { panels } from "../shared/panel.mjs";
import { inBrowser, storedNamings, storeNaming, upgrade } from "./visitor.mjs";

/** @typedef {{ id: string, kind: string, content: any, note: string, revision: number, deleted: boolean }} Entry */

const otherTabs = new BroadcastChannel("notebook");
/** Each runs when this tab or another has changed the notebook. @type {(() => unknown)[]} */
export const onChange = [];
/** @type {{ word: string, parts: unknown }[]} */
let visitorsNamings = [];

/** @param {string} route @param {object} given @returns {Promise<any>} */
export const notebook = async (route, given = {}) =>
  about.isVisitor ? inBrowser(route, given) : (await request(`notebook-${route}`, given)).data;

export const tellOtherTabs = () => otherTabs.postMessage(null);
const refresh = () => Promise.all(onChange.map((each) => each()));

export function changed() {
  tellOtherTabs();
  return refresh();
}

/** @type {import("../reading/reading.mjs").Namings} */
export const namings = {
  of(words) {
    const wanted = visitorsNamings.filter(({ word }) => [word, ...exactly(word)].some((each) => words.includes(each)));
    return Object.fromEntries(wanted.map(({ word, parts }) => [word, parts]));
  },
  keep: (word, parts) => storeNaming(word, parts).then(changed),
};

/**
 * Work that nobody waits for, and that is tried again until it succeeds.
 * @param {string} name
 * @param {() => Promise<unknown>} work
 */
export const chore = (name, work) =>
  Object.assign(new Channel(name, element("div", {})), {
    question: () => ({}),
    send: async () => replyOf(await work()),
  });

export function startStore() {
  otherTabs.onmessage = refresh;
  if (about.isVisitor) {
    const reading = chore("namings", async () => {
      visitorsNamings = await storedNamings();
      for (const panel of [panels.senses, panels.lines]) panel.refresh();
    });
    onChange.push(() => reading.ask());
    reading.ask();
  }
  const opening = chore("opening", async () => {
    if (about.isVisitor) await upgrade();
    await refresh();
  });
  new Promise((first) => onShown.push(() => first(null))).then(() => opening.ask());
}
