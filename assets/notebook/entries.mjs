// The Notebook view and its bin. An entry is drawn once, so that nothing disturbs a note while it is typed.
import { onShown, shown, view } from "../shared/address.mjs";
import { Channel, channels, replyOf, request } from "../shared/asking.mjs";
import { openDialog, say } from "../shared/dialogs.mjs";
import { actionButton, actions, element, find, once, randomId } from "../shared/dom.mjs";
import { download } from "../shared/exports.mjs";
import { contents } from "./contents.mjs";
import { Note, recoverDrafts } from "./notes.mjs";
import { undo } from "./stars.mjs";
import { changed, notebook, onChange } from "./store.mjs";

/** @typedef {import("./store.mjs").Entry} Entry */

const EMPTY = element(
  "p",
  {},
  "Nothing here yet. Star a sentence (☆), or press “Keep this view”, and it will appear here.",
);
/** @type {Card[]} */
let cards = [];

class Card {
  kept = element("div", {});
  remove = element("button", { type: "button", className: "link" }, "Delete");
  #drawnAs = "";

  /** @param {string} id */
  constructor(id) {
    const note = new Note(id);
    this.note = note;
    const tools = element("div", { className: "tools-row" }, this.remove, note.status);
    this.article = element("article", {}, this.kept, element("div", {}, note.box, tools, note.failure));
    this.remove.dataset.action = "binEntry";
  }

  /** @param {Entry} entry @param {Entry} [original] */
  show(entry, original) {
    this.note.show(entry);
    const drawn = JSON.stringify([entry.id, entry.content]);
    if (drawn === this.#drawnAs) return;
    this.#drawnAs = drawn;
    this.article.className = `${entry.kind}-entry`;
    this.remove.dataset.argument = JSON.stringify({ id: entry.id, deleted: true });
    this.kept.replaceChildren(...contents(entry, original));
  }
}

const cardOf = (/** @type {string} */ id) => cards.find(({ note }) => note.id === id);

/** @param {Entry[]} entries */
function draw(entries) {
  const originalOf = (/** @type {Entry} */ { content }) => entries.find(({ id }) => id === content?.copy_of);
  // A second text stands under its entry.
  const placeOf = (/** @type {Entry} */ entry) => entries.indexOf(originalOf(entry) ?? entry);
  const listed = entries
    .filter(({ id, deleted }) => !deleted || cardOf(id)?.note.edit)
    .sort((a, b) => placeOf(a) - placeOf(b));
  const now = listed.map((entry) => {
    const card = cardOf(entry.id) ?? new Card(entry.id);
    card.show(entry, originalOf(entry));
    return card;
  });
  cards = [...now, ...cards.filter((card) => card.note.edit && !now.includes(card))];
  arrange(find("#entries"), cards.length ? cards.map(({ article }) => article) : [EMPTY]);
  drawBin(entries.filter((entry) => !listed.includes(entry)));
}

/** Moves nothing that is in its place, since that would take the focus from it. @param {Element} list @param {Element[]} wanted */
function arrange(list, wanted) {
  for (const child of [...list.children]) if (!wanted.includes(child)) child.remove();
  for (const [place, each] of wanted.entries()) {
    if (list.children[place] !== each) list.insertBefore(each, list.children[place] ?? null);
  }
}

/** @param {Entry[]} binned */
function drawBin(binned) {
  const articles = binned.map((entry) => {
    const restore = actionButton("binEntry", { id: entry.id, deleted: false }, { className: "link" }, "Restore");
    const note = element("div", {}, element("p", { className: "binned-note", dir: "auto" }, entry.note), restore);
    return element("article", {}, element("div", {}, ...contents(entry)), note);
  });
  const empty = actionButton(
    "emptyBin",
    binned.map(({ id }) => id),
    { className: "quiet" },
    "Empty the bin",
  );
  find("#bin").hidden = !binned.length;
  find("#bin summary").textContent = `Bin (${binned.length})`;
  find("#binned").replaceChildren(...articles, empty);
}

async function keepView() {
  const what = view === "network" ? "scene" : `${shown.get("tab")}`;
  const { data } = await request("keep-view", { ...channels[what].question(), what, address: `${shown}` });
  await notebook("add", data);
  say("This view is kept in the notebook.");
  await changed();
}

/** @param {{ id: string, deleted: boolean }} wanted */
async function binEntry(wanted) {
  await cardOf(wanted.id)?.note.save();
  await notebook("delete", wanted);
  say(...(wanted.deleted ? ["Moved to the bin. ", undo(wanted.id)] : ["It is back."]));
  await changed();
}

async function exportReport() {
  await Promise.all(cards.map(({ note }) => note.save()));
  /** @type {Entry[]} */
  const entries = await notebook("entries");
  const { file } = await request("notebook-page", { entries: entries.filter(({ deleted }) => !deleted) });
  if (file) download(file, "notebook.html");
}

export function startEntries() {
  const channel = new Channel("entries", find("#notebook-failure"));
  channel.question = () => (view === "notebook" ? {} : null);
  channel.send = async () => replyOf(await notebook("entries"));
  channel.show = ({ data }) => draw(data);
  onShown.push(() => channel.ask());
  onChange.push(() => channel.ask());
  recoverDrafts();
  window.addEventListener("beforeunload", (event) => {
    if (cards.some(({ note }) => note.edit)) event.preventDefault();
  });
  actions.keepView = once(keepView);
  actions.binEntry = once(binEntry);
  actions.exportReport = once(exportReport);
  actions.addNote = once(async () => {
    const id = `note-${randomId()}`;
    await notebook("add", { id, kind: "note", content: {} });
    await changed();
    cardOf(id)?.note.box.focus();
  });
  actions.emptyBin = once((ids) => {
    const warning = element("p", {}, "What is in the bin, with its notes, cannot be brought back after this.");
    openDialog("Empty the bin?", [warning], "Empty it", () => notebook("purge", { ids }).then(changed));
  });
}
