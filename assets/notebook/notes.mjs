// A note, saved as it is typed. Until it is, the browser holds a draft, which outlasts the tab.
import { Channel, page, replyOf } from "../shared/asking.mjs";
import { element } from "../shared/dom.mjs";
import { about } from "../shared/page.mjs";
import { changed, chore, notebook, tellOtherTabs } from "./store.mjs";

const TYPING_MS = 250;
const draftsKey = () => `draft ${about.notebook} `;
let keystrokes = 0;

/** As in explorer/notebook/store.py. @typedef {{ id: string, note: string, revision: number, writer: string, keystroke: number }} Edit */

export class Note {
  box = element("textarea", { placeholder: "Your note", ariaLabel: "Your note", dir: "auto" });
  status = element("small", { className: "saving", role: "status" });
  failure = element("div", { className: "failure", role: "alert" });
  /** What has not been saved yet. @type {Edit | null} */
  edit = null;
  #revision = -1;
  #timer = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.draftKey = `${draftsKey()}${page} ${keystrokes++}`;
    this.channel = new Channel(this.draftKey, this.failure);
    this.channel.question = () => this.edit;
    this.channel.send = async (_, edit) => replyOf(await notebook("write", edit));
    this.channel.show = ({ data }, edit) => this.#saved(edit, data);
    this.box.oninput = () => this.#typed();
    this.box.onblur = () => this.save();
  }

  /** Shows the stored text, unless what is in the box is newer. @param {import("./store.mjs").Entry} entry */
  show({ note, revision }) {
    if (this.edit || revision <= this.#revision) return;
    this.box.value = note;
    this.#revision = revision;
  }

  save() {
    clearTimeout(this.#timer);
    return this.channel.ask();
  }

  #typed() {
    this.edit = { id: this.id, note: this.box.value, revision: this.#revision, writer: page, keystroke: ++keystrokes };
    this.status.textContent = "Not saved yet";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), TYPING_MS);
    localStorage.setItem(this.draftKey, JSON.stringify(this.edit));
  }

  /** @param {Edit} edit @param {[string, number]} holder The entry that holds it, and its revision. */
  #saved(edit, [id, revision]) {
    if (edit !== this.edit) return;
    const isCopy = id !== this.id;
    [this.id, this.#revision, this.edit] = [id, revision, null];
    localStorage.removeItem(this.draftKey);
    this.status.textContent = isCopy ? "Saved beside the text that another tab wrote meanwhile" : "Saved";
    if (isCopy) changed();
    else tellOtherTabs();
  }
}

/** Saves what a tab was closed on. If that tab is still open, the edit just arrives twice. */
export function recoverDrafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(draftsKey()));
  if (!keys.length) return;
  chore("drafts", async () => {
    for (const key of keys) {
      const draft = localStorage.getItem(key);
      if (draft) await notebook("write", JSON.parse(draft));
      if (localStorage.getItem(key) === draft) localStorage.removeItem(key);
    }
    await changed();
  }).ask();
}
