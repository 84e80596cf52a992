// The notebook, wherever it is kept.
import { request } from "../shared/asking.mjs";
import { about } from "../shared/page.mjs";
import { inBrowser, storedNames } from "./visitor.mjs";

const otherTabs = new BroadcastChannel("notebook");
/** Each runs when this tab or another has added or removed an entry. @type {(() => unknown)[]} */
export const onChange = [];

/** @param {string} route @param {object} edit @returns {Promise<any>} */
export const notebook = async (route, edit = {}) =>
  about.isVisitor ? inBrowser(route, edit) : (await request(`notebook-${route}`, edit)).data;

export const tellOtherTabs = () => otherTabs.postMessage(null);
const refresh = () => Promise.all(onChange.map((each) => each()));
otherTabs.onmessage = refresh;

export function changed() {
  tellOtherTabs();
  return refresh();
}

/** The server draws the senses, so a visitor's names go with each request. @type {import("../reading/reading.mjs").Names} */
export const senseNames = {
  get: () => (about.isVisitor ? storedNames() : []),
  set: (word, found, name) => notebook("senses", { word, found, name }),
};
