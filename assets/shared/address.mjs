// The view lives in the address. Its keys and their rules come from explorer/web/shared/address.py.
import { isSuperseded } from "./asking.mjs";
import { actions, findAll } from "./dom.mjs";
import { about } from "./page.mjs";

/** @typedef {Record<string, unknown>} Changes */
/** What a redraw must not keep of the picture before it. @typedef {"all" | "communities" | null} Forget */

/** What the reader has asked for. It runs ahead of `shown` until the network is drawn, or refused. */
export let wanted = new URLSearchParams(location.search);
/** What the panels show. It is empty until the first network is drawn. */
export let shown = new URLSearchParams();
export let isShown = false;
export let view = "";
let isNewStep = false;

/** Each runs whenever `shown` has changed. @type {(() => void)[]} */
export const onShown = [];
/** Each runs when `wanted` needs another network. @type {((forget: Forget, whole?: { memory?: object }) => void)[]} */
export const onRedraw = [];

/**
 * In quotation marks, a word's commas and spaces do not part it into several.
 * @param {string} word
 */
export const exactly = (word) => [`"${word}"`];

/** @param {URLSearchParams} query @param {Changes} changes */
function changed(query, changes) {
  const next = new URLSearchParams(query);
  for (const [key, value] of Object.entries(changes)) {
    next.delete(key);
    for (const each of [value ?? []].flat()) next.append(key, `${each}`);
  }
  return next;
}

/** @param {URLSearchParams} before @param {string[]} keys */
const differs = (before, keys) => keys.some((key) => `${before.getAll(key)}` !== `${wanted.getAll(key)}`);

/** @param {URLSearchParams} query */
export function showTab(query) {
  if (!Object.hasOwn(about.views, query.get("tab") ?? "") || query.get("tab") === "network") query.delete("tab");
  const tab = query.get("tab") ?? "network";
  view = document.body.dataset.tab = about.views[tab];
  document.body.dataset.job = about.jobs[tab];
  for (const part of findAll("[data-view]")) part.classList.toggle("away", part.dataset.view !== view);
  for (const button of findAll(".tabs button")) {
    const own = JSON.parse(button.dataset.argument ?? "").tab;
    button.ariaCurrent = `${button.closest(".subtabs") ? own === tab : about.jobs[own] === about.jobs[tab]}`;
  }
}

/** @param {boolean} isStep Whether Back is to return from it. */
function commit(isStep) {
  showTab(shown);
  shown.sort();
  if (`?${shown}` !== location.search) history[isStep ? "pushState" : "replaceState"](null, "", `?${shown}`);
  for (const refresh of onShown) refresh();
}

/** @param {Changes} given */
export function change(given, isStep = true) {
  const { clears, drawn, redraws, regroups } = about.rules;
  const cleared = Object.keys(given).flatMap((key) => clears[key] ?? []);
  // A new word is looked at in its network, unless it is being read.
  if ("word" in given && view !== "reading") cleared.push("tab");
  const changes = { ...Object.fromEntries(cleared.map((key) => [key, null])), ...given };
  const before = wanted;
  wanted = changed(wanted, changes);
  if (isSuperseded) {
    location.search = `${wanted}`;
  } else if ("word" in given || differs(before, drawn)) {
    isNewStep = true;
    const forget =
      "word" in given || differs(before, redraws) ? "all" : differs(before, regroups) ? "communities" : null;
    for (const redraw of onRedraw) redraw(forget);
  } else if (isShown) {
    shown = changed(shown, changes);
    commit(isStep);
  } else {
    showTab(wanted);
  }
}

/**
 * The network is drawn, with these corrections to the address.
 * @param {Changes} corrections
 */
export function accept(corrections) {
  shown = wanted = changed(wanted, corrections);
  isShown = true;
  commit(isNewStep);
  isNewStep = false;
}

/** The network was refused, so the view stays as it is. */
export function refuse() {
  if (isShown) wanted = shown;
}

/**
 * Shows a whole address; with `memory`, one that was kept with its nodes' places.
 * @param {string} query
 * @param {object} [memory]
 */
export function go(query, memory) {
  const before = wanted;
  wanted = new URLSearchParams(query);
  isNewStep = Boolean(memory);
  showTab(wanted);
  if (isShown && !memory && !differs(before, about.rules.drawn) && !differs(shown, about.rules.drawn)) accept({});
  else for (const redraw of onRedraw) redraw("all", { memory });
}

export function startAddress() {
  actions.change = (changes) => change(changes);
  // Adds each item to its list. Null clears one.
  actions.add = (/** @type {Changes} */ items) =>
    change(
      Object.fromEntries(Object.entries(items).map(([key, item]) => [key, item && [...wanted.getAll(key), item]])),
    );
  window.addEventListener("popstate", () => go(location.search));
  go(location.search);
}
