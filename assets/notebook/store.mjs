// The notebook, wherever it is kept.
import { onShown } from "../shared/address.mjs";
import { Channel, luggage, replyOf, request } from "../shared/asking.mjs";
import { element } from "../shared/dom.mjs";
import { about } from "../shared/page.mjs";
import { inBrowser, storedSchemes, upgrade } from "./visitor.mjs";

/** @typedef {{ id: string, kind: string, content: any, note: string, revision: number, deleted: boolean }} Entry */

const otherTabs = new BroadcastChannel("notebook");
/** Each runs when this tab or another has changed the notebook. @type {(() => unknown)[]} */
export const onChange = [];

/** @param {string} route @param {object} given @returns {Promise<any>} */
export const notebook = async (route, given = {}) =>
  about.isVisitor ? inBrowser(route, given) : (await request(`notebook-${route}`, given)).data;

export const tellOtherTabs = () => otherTabs.postMessage(null);
const refresh = () => Promise.all(onChange.map((each) => each()));

export function changed() {
  tellOtherTabs();
  return refresh();
}

/**
 * The senses of the words that a question is about, if its answer can depend on them.
 * @param {string} name
 * @param {{ query?: string, words?: string[] }} question
 */
async function visitorsSchemes(name, { query = "", words = [] }) {
  const address = new URLSearchParams(query);
  const named = [...words, ...["word", "of", "plot"].flatMap((key) => address.getAll(key))];
  if (!(/senses|lines|export|keep-view/.test(name) || named.some((word) => word.includes("@")))) return {};
  const bare = named.flatMap((word) => [word, word.replace(/^"(.*)"$/, "$1").split("@")[0]]);
  // A browser that will store nothing has none.
  const own = (await storedSchemes().catch(() => [])).filter(({ word }) => bare.includes(word));
  return { schemes: Object.fromEntries(own.map(({ word, scheme }) => [word, scheme])) };
}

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
  if (about.isVisitor) luggage.for = visitorsSchemes;
  const opening = chore("opening", async () => {
    if (about.isVisitor) await upgrade();
    await refresh();
  });
  new Promise((first) => onShown.push(() => first(null))).then(() => opening.ask());
}
