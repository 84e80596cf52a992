// The notebook: stars, kept views, and notes that are saved as they are typed.
(() => {
  const app = window.lexidrift;
  const { actionButton, element } = app;
  const TYPING_MS = 250;
  const RETRY_MS = 3000;

  const otherTabs = new BroadcastChannel("notebook");
  const unsaved = new Set();
  const starStyle = document.head.appendChild(element("style", {}));
  let starred = new Map(); // From a sentence to its entry.
  let starring = Promise.resolve();
  let isDrawn = false;

  const status = (text) => document.getElementById("notebook-status").replaceChildren(text);

  // A rebuild may have moved a starred sentence, so each is given its `place` now.
  async function placed(entries) {
    const stars = entries.filter(({ kind }) => kind === "sentence");
    const places = stars.length ? await app.post("keep/places", stars.map(({ content }) => content)) : [];
    stars.forEach((entry, number) => (entry.place = places[number] ?? null));
    return entries;
  }

  // By a style rule, so that a star shows wherever and whenever its sentence is drawn.
  async function showStars() {
    starred = new Map((await placed(await app.notebook("entries", { kind: "sentence" }))).map(({ place, id }) => [place ?? -1, id]));
    const selectors = [...starred.keys()].map((place) => `.star[data-sentence="${Number(place)}"]::before`);
    starStyle.textContent = selectors.length ? `${selectors} { content: "★"; color: var(--star); }` : "";
  }

  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".star")) target.ariaPressed = starred.has(Number(target.dataset.sentence));
  });

  async function changed() {
    otherTabs.postMessage(null);
    await Promise.all([showStars(), draw()]);
  }

  otherTabs.onmessage = () => {
    showStars();
    if (!unsaved.size && !(document.hasFocus() && document.activeElement.matches("#entries textarea"))) draw();
  };

  const undo = (id) => actionButton("deleteEntry", { id, deleted: false }, { className: "link" }, "Undo");

  async function toggleStar(wanted, button) {
    await showStars();
    const id = starred.get(wanted.sentence);
    if (id) await app.notebook("delete", { id, deleted: true });
    else await app.notebook("add", { kind: "sentence", content: await app.post("keep/sentence", wanted) });
    button.ariaPressed = !id;
    app.say(...(id ? ["Taken out of the notebook. ", undo(id)] : ["Kept in the notebook."]));
    await changed();
  }

  // In turn, so that a double click does not keep a sentence twice.
  app.actions.star = (wanted, button) => (starring = starring.catch(() => {}).then(() => toggleStar(wanted, button)));

  app.actions.keepView = async () => {
    await app.notebook("add", { kind: "view", content: await app.post("keep/view", app.page()) });
    app.say("This view is kept in the notebook.");
    await changed();
  };

  app.actions.addNote = async () => {
    await app.notebook("add", { kind: "note", content: {} });
    await changed();
    document.querySelector("#entries article:last-child textarea").focus();
  };

  app.actions.deleteEntry = async (wanted) => {
    await saveAll();
    await app.notebook("delete", wanted);
    app.say(...(wanted.deleted ? ["Deleted. ", undo(wanted.id)] : ["It is back."]));
    await changed();
  };

  app.actions.exportReport = async () => {
    await saveAll();
    app.download(await app.post("keep/report", await app.notebook("entries")), "notebook.html");
  };

  // One save at a time for each note, so that its revisions arrive in order.
  function save(entry) {
    entry.saving = (entry.saving ?? Promise.resolve()).then(async () => {
      if (!unsaved.has(entry)) return;
      const { id, note, revision } = entry;
      try {
        Object.assign(entry, await app.notebook("write", { id, note, revision }, { keepalive: note.length < 15000 }));
        if (entry.note === note) unsaved.delete(entry);
        if (entry.id !== id) app.say("Another tab changed that note meanwhile. Both texts are kept: yours as a new note.");
        if (!unsaved.size) status("Saved");
        otherTabs.postMessage(null);
      } catch (error) {
        status(`Not saved yet. ${error.message}`);
        setTimeout(() => save(entry), RETRY_MS);
      }
    });
    return entry.saving;
  }

  const saveAll = () => Promise.all([...unsaved].map(save));

  window.addEventListener("beforeunload", (event) => {
    saveAll();
    if (unsaved.size) event.preventDefault();
  });

  function noteBox(entry) {
    const box = element("textarea", { value: entry.note, placeholder: "Your note", ariaLabel: "Your note", dir: "auto" });
    box.oninput = () => {
      entry.note = box.value;
      unsaved.add(entry);
      status("Saving…");
      entry.timer ??= setTimeout(() => ((entry.timer = null), save(entry)), TYPING_MS);
    };
    box.onblur = () => save(entry);
    return box;
  }

  function kept({ kind, content, place }) {
    if (kind === "view") {
      const open = element("button", { className: "kept-view", title: "Open this view" }, element("h3", {}, content.title));
      open.onclick = () => app.show(content.query, content.memory);
      if (content.figure) open.append(element("img", { src: `data:image/svg+xml,${encodeURIComponent(content.figure)}`, alt: "" }));
      const row = (cells, place) => element("tr", {}, ...cells.map((cell) => element(place ? "td" : "th", {}, `${cell ?? ""}`)));
      const table = element("div", { className: "kept-table", tabIndex: 0 }, element("table", {}, ...(content.table ?? []).map(row)));
      return element("div", {}, open, content.table ? table : "");
    }
    if (kind === "note") return element("h3", {}, content.copy_of ? "A note that two tabs changed at once" : "Note");
    const text = content.pieces.map(([piece, word]) => (word === null ? piece : element("mark", {}, piece)));
    const there = { word: app.exactly(content.words[0]), tab: "lines", open: place };
    const source = actionButton("change", there, { className: "source", disabled: place === null }, content.citation);
    return element("figure", { className: "quote" }, element("blockquote", { dir: "auto" }, ...text), element("figcaption", {}, source));
  }

  async function draw() {
    if (app.tab !== "notebook") return;
    await saveAll();
    const entries = await placed(await app.notebook("entries"));
    if (unsaved.size) return;
    const article = (entry) => {
      const remove = actionButton("deleteEntry", { id: entry.id, deleted: true }, { className: "link" }, "Delete");
      return element("article", { className: entry.kind + "-entry" }, kept(entry), element("div", {}, noteBox(entry), remove));
    };
    const empty = element("p", {}, "Nothing here yet. Star a sentence (☆), or press “Keep this view”, and it will appear here.");
    document.getElementById("entries").replaceChildren(...(entries.length ? entries.map(article) : [empty]));
  }

  let hasStars = false;
  app.panels.push(() => {
    if (!hasStars) showStars();
    if (!isDrawn) draw();
    [hasStars, isDrawn] = [true, app.tab === "notebook"];
  });
})();
