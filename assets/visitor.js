// A visitor's notebook. It answers as the routes of explorer/web/notes.py do, but is kept in this browser.
(() => {
  const app = window.lexidrift;
  const UNAVAILABLE = "This browser would not store the notebook. Allow site data, or free some space.";

  const name = () => `lexidrift ${document.querySelector(".page").dataset.notebook}`;
  const fresh = (kind, content, note = "") => ({ kind, content, note, revision: 0, deleted: false });

  const result = (request) =>
    new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

  // Gives what `work` does, once it is on disk. Two tabs take turns.
  async function transaction(work) {
    const opening = indexedDB.open(name(), 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("entries", { keyPath: "id", autoIncrement: true });
    const database = await result(opening);
    const turn = database.transaction("entries", "readwrite", { durability: "strict" });
    const stored = new Promise((resolve, reject) => Object.assign(turn, { oncomplete: resolve, onabort: reject }));
    database.close();
    return (await Promise.all([work(turn.objectStore("entries")), stored]))[0];
  }

  app.isVisitor = () => document.querySelector(".page.visitor") !== null;

  // The server draws the senses, so their names go with each request.
  app.senseNames = () => (app.isVisitor() ? JSON.parse(localStorage.getItem(name()) ?? "[]") : []);

  const routes = {
    entries: async ({ kind }, store) =>
      (await result(store.getAll())).filter((entry) => !entry.deleted && entry.kind === (kind ?? entry.kind)),
    add: async ({ kind, content }, store) => ({ id: await result(store.add(fresh(kind, content))) }),
    delete: async ({ id, deleted }, store) => void store.put({ ...(await result(store.get(id))), deleted }),
    async write({ id, note, revision }, store) {
      const entry = await result(store.get(id));
      if (!entry || entry.deleted || entry.revision !== revision) {
        return { id: await result(store.add(fresh("note", { copy_of: id }, note))), revision: 0 };
      }
      store.put({ ...entry, note, revision: revision + 1 });
      return { id, revision: revision + 1 };
    },
    senses({ word, found, name: given }) {
      const named = found.map((each) => [word, each, given.trim().replace(/\s+/g, " ") || each]);
      localStorage.setItem(name(), JSON.stringify([...app.senseNames(), ...named]));
    },
  };

  app.notebook = (route, body = {}, options = {}) => {
    if (!app.isVisitor()) return app.post(`notebook/${route}`, body, options);
    return transaction((store) => routes[route](body, store)).catch(() => {
      throw Object.assign(new Error(UNAVAILABLE), { forTheReader: true });
    });
  };
})();
