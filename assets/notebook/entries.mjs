// The Notebook view: its entries, and notes that are saved as they are typed.
import { change, exactly, go, onShown, shown, view } from "../shared/address.mjs";
import { Channel, channels, request } from "../shared/asking.mjs";
import { say } from "../shared/dialogs.mjs";
import { actionButton, actions, element, find, findAll } from "../shared/dom.mjs";
import { download } from "../shared/exports.mjs";
import { placeOf, undo } from "./stars.mjs";
import { changed, notebook, onChange, tellOtherTabs } from "./store.mjs";

const TYPING_MS = 250;
const RETRY_MS = 3000;

/** @typedef {{ id: number, kind: string, content: any, note: string, revision: number, saving?: Promise<void>, timer?: number }} Entry */

/** @type {Set<Entry>} */
const unsaved = new Set();
const status = (/** @type {string} */ text) => find("#notebook-status").replaceChildren(text);

/** One save at a time for each note, so that its revisions arrive in order. @param {Entry} entry */
function save(entry) {
  entry.saving = (entry.saving ?? Promise.resolve()).then(async () => {
    if (!unsaved.has(entry)) return;
    const { id, note, revision } = entry;
    try {
      [entry.id, entry.revision] = await notebook("write", { id, note, revision });
      if (entry.note === note) unsaved.delete(entry);
      if (entry.id !== id) say("Another tab changed that note meanwhile. Both texts are kept: yours as a new note.");
      if (!unsaved.size) status("Saved");
      tellOtherTabs();
    } catch (error) {
      status(`Not saved yet. ${/** @type {Error} */ (error).message}`);
      setTimeout(() => save(entry), RETRY_MS);
    }
  });
  return entry.saving;
}
const saveAll = () => Promise.all([...unsaved].map(save));

/** @param {Entry} entry */
function noteBox(entry) {
  const box = element("textarea", { value: entry.note, placeholder: "Your note", ariaLabel: "Your note", dir: "auto" });
  box.oninput = () => {
    entry.note = box.value;
    unsaved.add(entry);
    status("Saving…");
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => save(entry), TYPING_MS);
  };
  box.onblur = () => save(entry);
  return box;
}

/** @param {Entry} entry */
function kept({ id, kind, content }) {
  if (kind === "note") return element("h3", {}, content.copy_of ? "A note that two tabs changed at once" : "Note");
  if (kind === "view") {
    const open = element(
      "button",
      { className: "kept-view", title: "Open this view" },
      element("h3", {}, content.title),
    );
    open.onclick = () => go(content.query, content.memory);
    if (content.figure)
      open.append(element("img", { src: `data:image/svg+xml,${encodeURIComponent(content.figure)}`, alt: "" }));
    const row = (/** @type {unknown[]} */ cells, /** @type {number} */ place) =>
      element("tr", {}, ...cells.map((cell) => element(place ? "td" : "th", {}, `${cell ?? ""}`)));
    const table = element(
      "div",
      { className: "kept-table", tabIndex: 0 },
      element("table", {}, ...(content.table ?? []).map(row)),
    );
    return element("div", {}, open, content.table ? table : "");
  }
  const text = content.pieces.map((/** @type {[string, number | null]} */ [piece, word]) =>
    word === null ? piece : element("mark", {}, piece),
  );
  const source = element("button", { type: "button", className: "source" }, content.citation);
  source.onclick = () => change({ word: exactly(content.words[0]), tab: "lines", open: placeOf(id) });
  return element(
    "figure",
    { className: "quote" },
    element("blockquote", { dir: "auto" }, ...text),
    element("figcaption", {}, source),
  );
}

/** @param {Entry[]} entries */
function draw(entries) {
  if (unsaved.size) return;
  const articles = entries.map((entry) => {
    const remove = actionButton("deleteEntry", { id: entry.id, deleted: true }, { className: "link" }, "Delete");
    return element(
      "article",
      { className: `${entry.kind}-entry` },
      kept(entry),
      element("div", {}, noteBox(entry), remove),
    );
  });
  const empty = element(
    "p",
    {},
    "Nothing here yet. Star a sentence (☆), or press “Keep this view”, and it will appear here.",
  );
  find("#entries").replaceChildren(...(articles.length ? articles : [empty]));
}

async function keepView() {
  const what = view === "network" ? "scene" : `${shown.get("tab")}`;
  const { data } = await request("keep-view", { ...channels[what].question(), what });
  const { memory } = /** @type {any} */ (channels.scene.question());
  await notebook("add", { kind: "view", content: { ...data, query: `${shown}`, memory } });
  say("This view is kept in the notebook.");
  await changed();
}

export function startEntries() {
  const channel = new Channel("entries", find("#notebook-failure"));
  const isTyping = () => document.hasFocus() && document.activeElement?.matches("#entries textarea");
  channel.question = () => (view === "notebook" ? {} : null);
  channel.send = async () => ({
    content: null,
    props: {},
    data: await saveAll().then(() => notebook("entries")),
    pending: false,
  });
  channel.show = ({ data }) => isTyping() || draw(data);
  onShown.push(() => channel.ask());
  onChange.push(() => channel.ask());
  window.addEventListener("beforeunload", (event) => {
    saveAll();
    if (unsaved.size) event.preventDefault();
  });
  actions.keepView = keepView;
  actions.addNote = async () => {
    await notebook("add", { kind: "note", content: {} });
    await changed();
    findAll("#entries textarea").at(-1)?.focus();
  };
  actions.deleteEntry = async (wanted) => {
    await saveAll();
    await notebook("delete", wanted);
    say(...(wanted.deleted ? ["Deleted. ", undo(wanted.id)] : ["It is back."]));
    await changed();
  };
  actions.exportReport = async () => {
    await saveAll();
    const { file } = await request("notebook-page", { entries: await notebook("entries") });
    if (file) download(file, "notebook.html");
  };
}
