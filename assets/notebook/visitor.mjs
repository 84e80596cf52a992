// A visitor's notebook. It answers as explorer/notebook/store.py does, but is kept in this browser.
import { Failure, request } from "../shared/asking.mjs";
import { find } from "../shared/dom.mjs";
import { about } from "../shared/page.mjs";

const UNAVAILABLE = "This browser would not store the notebook. Allow site data, or free some space.";
const name = () => `lexidrift ${about.notebook}`;

const FRAGILE = "This browser may clear the notebook to free space. Export the report and your tags to keep them.";
let hasAsked = false;

/** Once the visitor has something to lose. Only a secure page may ask, and the browser may still say no. */
async function askToKeep() {
  if (hasAsked) return;
  hasAsked = true;
  if (!(await navigator.storage?.persist?.().catch(() => false))) find("#fragile").textContent = FRAGILE;
}

/** @param {IDBRequest} asked @returns {Promise<any>} */
const result = (asked) =>
  new Promise((resolve, reject) => Object.assign(asked, { onsuccess: () => resolve(asked.result), onerror: reject }));

/** @param {IDBOpenDBRequest} opening @param {number} version The format that the browser holds, or 0. */
async function makeStores(opening, version) {
  if (!version) opening.result.createObjectStore("entries", { keyPath: "id" });
  opening.result.createObjectStore("schemes", { keyPath: "word" });
  const entries = /** @type {IDBTransaction} */ (opening.transaction).objectStore("entries");
  for (const entry of await result(entries.getAll())) {
    entries.delete(entry.id);
    entries.put({ ...entry, id: `${entry.id}`, place: entry.id, format: 1 });
  }
}

/** Gives what `work` does, once it is on disk. Two tabs take turns. @param {string} kind @param {(store: IDBObjectStore) => unknown} work */
async function transaction(kind, work) {
  try {
    const opening = indexedDB.open(name(), 2);
    opening.onupgradeneeded = ({ oldVersion }) => makeStores(opening, oldVersion);
    const database = await result(opening);
    const turn = database.transaction(kind, "readwrite", { durability: "strict" });
    const stored = new Promise((resolve, reject) => Object.assign(turn, { oncomplete: resolve, onabort: reject }));
    database.close();
    return /** @type {any} */ ((await Promise.all([work(turn.objectStore(kind)), stored]))[0]);
  } catch {
    throw new Failure(UNAVAILABLE, "broken");
  }
}

/** @param {IDBObjectStore} store @param {string} id @param {object} changes */
async function update(store, id, changes) {
  const entry = await result(store.get(id));
  if (entry) store.put({ ...entry, ...changes });
}

/** @type {Record<string, (given: any, store: IDBObjectStore) => unknown>} */
const routes = {
  async entries({ kind }, store) {
    /** @type {any[]} */
    const entries = await result(store.getAll());
    return entries.filter((entry) => entry.kind === (kind ?? entry.kind)).sort((a, b) => a.place - b.place);
  },
  async add(entry, store) {
    store.put({
      note: "",
      revision: 0,
      place: Date.now(),
      ...entry,
      ...(await result(store.get(entry.id))),
      deleted: false,
    });
  },
  delete: ({ id, deleted }, store) => update(store, id, { deleted }),
  async purge({ ids }, store) {
    for (const id of ids) if ((await result(store.get(id)))?.deleted) store.delete(id);
  },
  async write({ id, note, revision, writer, keystroke }, store) {
    for (let own = id; ; own += `-${writer}-${revision}`) {
      const held = await result(store.get(own));
      if (held?.writer === writer && held.keystroke >= keystroke) return [own, held.revision];
      if (held && !(own === id && held.revision === revision) && held.writer !== writer && held.note !== note) continue;
      const entry = held ?? {
        id: own,
        kind: "note",
        content: { copy_of: own === id ? "" : id },
        revision: 0,
        place: Date.now(),
      };
      store.put({ ...entry, note, writer, keystroke, revision: entry.revision + 1, deleted: false });
      return [own, entry.revision + 1];
    }
  },
};

/** @param {string} route @param {object} given */
export async function inBrowser(route, given) {
  const answer = await transaction("entries", (store) => routes[route](given, store));
  if (route !== "entries" || answer.length) askToKeep();
  return answer;
}

/** @returns {Promise<{ word: string, scheme: unknown }[]>} */
export const storedSchemes = () => transaction("schemes", (store) => result(store.getAll()));

/** @param {string} word @param {unknown} scheme */
export const storeScheme = (word, scheme) =>
  transaction("schemes", (store) => store.put({ word, scheme })).then(() => void askToKeep());

/** Has the server give identities to what was kept in format 1. Until it has, that is still shown. */
export async function upgrade() {
  for (const { id, kind, content, format } of await inBrowser("entries", {})) {
    if (!format) continue;
    const { data } = await request("upgrade", { entries: [{ id, kind, content }] });
    await transaction("entries", (store) => update(store, id, { content: data.contents[0], format: undefined }));
  }
  /** Each a word, an automatic name and the reader's own. @type {string[][]} */
  const names = JSON.parse(localStorage.getItem(name()) ?? "[]");
  const named = new Set((await storedSchemes()).map(({ word }) => word));
  for (const word of new Set(names.map(([word]) => word).filter((word) => !named.has(word)))) {
    const { data } = await request("upgrade", { entries: [], names: names.filter(([own]) => own === word) });
    await storeScheme(word, data.schemes[word] ?? {});
  }
}
