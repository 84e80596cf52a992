// A visitor's notebook. It answers as explorer/web/notebook/entries.py does, but is kept in this browser.
import { Failure } from "../shared/asking.mjs";
import { about } from "../shared/page.mjs";

const UNAVAILABLE = "This browser would not store the notebook. Allow site data, or free some space.";
const name = () => `lexidrift ${about.corpus}`;

/** @param {string} kind @param {object} content */
const fresh = (kind, content, note = "") => ({ kind, content, note, revision: 0, deleted: false });

/** @param {IDBRequest} request @returns {Promise<any>} */
const result = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
  );

/** Gives what `work` does, once it is on disk. Two tabs take turns. @param {(store: IDBObjectStore) => unknown} work */
async function transaction(work) {
  const opening = indexedDB.open(name(), 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("entries", { keyPath: "id", autoIncrement: true });
  const database = await result(opening);
  const turn = database.transaction("entries", "readwrite", { durability: "strict" });
  const stored = new Promise((resolve, reject) => Object.assign(turn, { oncomplete: resolve, onabort: reject }));
  database.close();
  return (await Promise.all([work(turn.objectStore("entries")), stored]))[0];
}

export const storedNames = () => JSON.parse(localStorage.getItem(name()) ?? "[]");

/** @type {Record<string, (edit: any, store: IDBObjectStore) => unknown>} */
const routes = {
  entries: async ({ kind }, store) =>
    (await result(store.getAll())).filter(
      (/** @type {any} */ entry) => !entry.deleted && entry.kind === (kind ?? entry.kind),
    ),
  add: ({ kind, content }, store) => result(store.add(fresh(kind, content))),
  delete: async ({ id, deleted }, store) => void store.put({ ...(await result(store.get(id))), deleted }),
  async write({ id, note, revision }, store) {
    const entry = await result(store.get(id));
    if (!entry || entry.deleted || entry.revision !== revision) {
      return [await result(store.add(fresh("note", { copy_of: id }, note))), 0];
    }
    store.put({ ...entry, note, revision: revision + 1 });
    return [id, revision + 1];
  },
  senses({ word, found, name: given }) {
    const named = found.map((/** @type {string} */ each) => [word, each, given.trim().replace(/\s+/g, " ") || each]);
    localStorage.setItem(name(), JSON.stringify([...storedNames(), ...named]));
  },
};

/** @param {string} route @param {object} edit */
export const inBrowser = (route, edit) =>
  transaction((store) => routes[route](edit, store)).catch(() => {
    throw new Failure(UNAVAILABLE, "broken");
  });
