// The notebook: stars, kept views, and notes that are saved as they are typed.
(() => {
  const app = window.lexidrift;
  const { actionButton, element } = app;
  const TYPING_MS = 250;
  const RETRY_MS = 3000;

  const otherTabs = new BroadcastChannel("notebook");
  const unsaved = new Set();
  const starStyle = document.head.appendChild(element("style", {}));
  let starred = [];
  let isDrawn = false;

  const status = (text) => document.getElementById("notebook-status").replaceChildren(text);

  // By a style rule, so that a star shows wherever and whenever its sentence is drawn.
  async function showStars() {
    if (!document.getElementById("entries")) return;
    starred = (await app.post("notebook/entries", { kind: "sentence" })).map((entry) => Number(entry.place ?? -1));
    const selectors = starred.map((place) => `.star[data-sentence="${place}"]::before`);
    starStyle.textContent = selectors.length ? `${selectors} { content: "★"; color: var(--star); }` : "";
  }

  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".star")) target.ariaPressed = starred.includes(Number(target.dataset.sentence));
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

  app.actions.star = async (wanted, button) => {
    const now = await app.post("notebook/star", wanted);
    button.ariaPressed = now.starred;
    app.say(...(now.starred ? ["Kept in the notebook."] : ["Taken out of the notebook. ", undo(now.entry)]));
    await changed();
  };

  app.actions.keepView = async () => {
    await app.post("notebook/view", app.page());
    app.say("This view is kept in the notebook.");
    await changed();
  };

  app.actions.addNote = async () => {
    await app.post("notebook/note");
    await changed();
    document.querySelector("#entries article:last-child textarea").focus();
  };

  app.actions.deleteEntry = async (wanted) => {
    await saveAll();
    await app.post("notebook/delete", wanted);
    app.say(...(wanted.deleted ? ["Deleted. ", undo(wanted.id)] : ["It is back."]));
    await changed();
  };

  app.actions.exportReport = async () => {
    await saveAll();
    app.download(await app.post("notebook/report"), "notebook.html");
  };

  // One save at a time for each note, so that its revisions arrive in order.
  function save(entry) {
    entry.saving = (entry.saving ?? Promise.resolve()).then(async () => {
      if (!unsaved.has(entry)) return;
      const { id, note, revision } = entry;
      try {
        Object.assign(entry, await app.post("notebook/write", { id, note, revision }, { keepalive: note.length < 15000 }));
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
    const there = { word: [`"${content.words[0]}"`], tab: "lines", open: place };
    const source = actionButton("change", there, { className: "source", disabled: place === null }, content.citation);
    return element("figure", { className: "quote" }, element("blockquote", { dir: "auto" }, ...text), element("figcaption", {}, source));
  }

  async function draw() {
    if (app.tab !== "notebook") return;
    await saveAll();
    const entries = await app.post("notebook/entries");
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
