// The panels that the server fills. Each slot on the page says what explorer/web/shared/panel.py declared of it.
import { isShown, onShown, shown, view } from "./address.mjs";
import { Channel } from "./asking.mjs";
import { find, findAll } from "./dom.mjs";
import { setProps } from "./page.mjs";

/** @type {Record<string, Panel>} */
export const panels = {};

class Panel extends Channel {
  /** What it asks besides its part of the address, or null to ask nothing. @type {() => object | null} */
  extra = () => ({});
  /** @type {(data: any) => void} */
  onData = () => {};
  /** The question that is out, or that the content answers. */
  #asked = "";

  /** @param {HTMLElement} slot */
  constructor(slot) {
    /** @type {{ name: string, keys: string[], opensOn: [string, string | null] | null }} */
    const { name, keys, opensOn } = JSON.parse(slot.dataset.panel ?? "");
    super(name, find(".failure", slot));
    this.slot = slot;
    this.keys = keys;
    this.opensOn = opensOn;
    this.question = () => {
      const question = this.#wanted();
      this.#asked = question ? JSON.stringify(question) : "";
      return question;
    };
    this.onState = (/** @type {string} */ state) => {
      slot.classList.toggle("stale", state !== "answered" && state !== "refused");
      if (state !== "asking") slot.dataset.state = state;
    };
    this.show = (/** @type {import("./asking.mjs").Reply} */ { content, props, data, pending }) => {
      if (content) setProps(name, { children: content });
      for (const [id, own] of Object.entries(props)) setProps(id, own);
      if (data) this.onData(data);
      if (pending && this !== panels.activity) panels.activity.ask();
    };
    panels[name] = this;
  }

  get #isOpen() {
    if (!this.opensOn) return true;
    const [key, value] = this.opensOn;
    return value === null ? shown.has(key) : shown.get(key) === value;
  }

  #wanted() {
    const own = this.slot.closest("[data-view]")?.getAttribute("data-view") ?? view;
    const extra = isShown && this.#isOpen && own === view && this.extra();
    const query = new URLSearchParams([...shown].filter(([key]) => this.keys.includes(key)));
    return extra ? { ...extra, query: `${query}` } : null;
  }

  /** Asks again when it is next shown, since what it answers from has changed. */
  outdate() {
    this.#asked = "";
    this.refresh();
  }

  /** Asks if its question has changed. */
  refresh() {
    const wasOpen = this.slot.classList.contains("open");
    this.slot.classList.toggle("open", this.#isOpen);
    if (wasOpen && !this.#isOpen) {
      setProps(this.name, { children: [] });
      this.failureLine.replaceChildren();
      this.ask();
    }
    const question = this.#wanted();
    if (question && JSON.stringify(question) !== this.#asked) this.ask();
    // What stood in its way may be gone when the reader comes back.
    if (!question && this.slot.dataset.state === "refused") this.#asked = "";
  }
}

export function startPanels() {
  for (const slot of findAll("[data-panel]")) {
    const panel = new Panel(slot);
    onShown.push(() => panel.refresh());
  }
}
