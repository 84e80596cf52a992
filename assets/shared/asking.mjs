// The one way to ask the server. Its twin is explorer/web/shared/asking.py.
import { actions, noteLine, randomId } from "./dom.mjs";
import { about } from "./page.mjs";

const SILENCE = "Lexidrift is not answering. Check that it is still running.";
const GIVE_UP_MS = 120_000;
const POLL_MS = 200;
const RETRY_MS = [500, 1000, 2000, 3000];
/** Tells this page from any other. */
export const page = randomId();

/** Whether the corpus has been rebuilt or renamed since the page was loaded. */
export let isSuperseded = false;

/** What else goes with a question: the senses of a visitor, which the server does not keep. */
export const luggage = {
  /** @type {(name: string, question: any) => Promise<object> | object} */
  for: () => ({}),
};

/** A failure that the reader is to see. It is `refused` if the question was at fault, and `passing` if time may mend it. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {"refused" | "passing" | "broken"} kind
   * @param {import("./dom.mjs").Fix[]} fixes
   */
  constructor(message, kind, fixes = []) {
    super(message);
    this.kind = kind;
    this.fixes = fixes;
  }
}

/** @typedef {{ content: unknown[] | null, props: Record<string, any>, data: any, pending: boolean, file?: Blob }} Reply */
/** @typedef {{ file: File, signal: AbortSignal, onProgress: (bytes: number) => void }} Upload */

/**
 * Asks the panel `name`. It is not fetch, which cannot tell how far an upload has come.
 * @param {string} name
 * @param {object} question
 * @param {Upload} [upload]
 * @returns {Promise<Reply>}
 */
export async function request(name, question, upload) {
  const text = JSON.stringify({
    ...question,
    ...(await luggage.for(name, question)),
    page,
    corpus: about.corpus,
    folder: about.folder,
  });
  const sending = new XMLHttpRequest();
  sending.open("POST", upload ? `ask/${name}?${new URLSearchParams({ question: text })}` : `ask/${name}`);
  sending.setRequestHeader("Content-Type", upload ? "application/octet-stream" : "application/json");
  sending.responseType = "arraybuffer";
  if (upload) sending.upload.onprogress = ({ loaded }) => upload.onProgress(loaded);
  else sending.timeout = GIVE_UP_MS;
  upload?.signal.addEventListener("abort", () => sending.abort());
  await new Promise((resolve) => {
    sending.onloadend = resolve;
    sending.send(upload?.file ?? text);
  });
  // Only Lexidrift sends this header. Any other reply is a proxy's.
  const edition = sending.getResponseHeader("Lexidrift-Edition");
  if (!edition) throw new Failure(sending.status === 413 ? "That is too large to send." : SILENCE, "passing");
  isSuperseded ||= edition !== about.edition;
  if (sending.getResponseHeader("Content-Type") !== "application/json") {
    return { ...replyOf(null), file: new Blob([sending.response]) };
  }
  const reply = JSON.parse(new TextDecoder().decode(sending.response));
  if (!reply.failure) return reply;
  const kind = sending.status === 200 ? "refused" : sending.status === 503 ? "passing" : "broken";
  throw new Failure(reply.failure, kind, reply.fixes);
}

/** For an answer that needed no server. @param {unknown} data @returns {Reply} */
export const replyOf = (data) => ({ content: null, props: {}, data, pending: false });

/** @type {Record<string, Channel>} */
export const channels = {};

/**
 * Keeps one part of the page up with its question. One request is out at a time, and only the newest question waits
 * its turn, so a dragged slider builds no queue and a slow reply cannot cover a later one.
 */
export class Channel {
  /** Null while nothing is wanted. @type {() => object | null} */
  question = () => null;
  /** @type {(reply: Reply, question: any) => void} */
  show = () => {};
  /** For a reply whose question has changed meanwhile. @type {(reply: Reply, question: any) => void} */
  showOutdated = () => {};
  /** @type {(state: "asking" | "answered" | Failure["kind"]) => void} */
  onState = () => {};
  /** @type {(name: string, question: object) => Promise<Reply>} */
  send = request;
  /** @type {Promise<void> | null} */
  #running = null;
  #isWanted = false;
  #go = false;
  #failures = 0;
  #timer = 0;

  /** @param {string} name @param {HTMLElement} failureLine */
  constructor(name, failureLine) {
    this.name = name;
    this.failureLine = failureLine;
    channels[name] = this;
  }

  /** Ends when the newest question has been answered, or has failed. With `go`, the reader agrees to slow work. */
  ask(go = false) {
    clearTimeout(this.#timer);
    this.#isWanted = true;
    this.#go = go;
    this.#running ??= this.#run();
    return this.#running;
  }

  async #run() {
    try {
      do await this.#turn();
      while (this.#isWanted);
    } finally {
      this.#running = null;
    }
  }

  async #turn() {
    this.#isWanted = false;
    const question = this.question();
    if (!question) return;
    this.onState("asking");
    try {
      const reply = await this.send(this.name, { ...question, go: this.#go });
      if (this.#isWanted) return this.showOutdated(reply, question);
      this.#failures = 0;
      this.failureLine.replaceChildren();
      this.onState("answered");
      this.show(reply, question);
      if (reply.pending) this.#askIn(POLL_MS);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!this.#isWanted) this.#fail(error);
    }
  }

  /** @param {Failure} failure */
  #fail({ message, kind, fixes }) {
    const again = { label: "Try again", action: "askAgain", argument: this.name };
    const line = noteLine({ text: message, fixes: kind === "refused" ? fixes : [again] });
    // An alert that is put in again is read out again.
    if (!line.isEqualNode(this.failureLine.firstChild)) this.failureLine.replaceChildren(line);
    this.onState(kind);
    if (kind === "passing") this.#askIn(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
  }

  /** @param {number} milliseconds */
  #askIn(milliseconds) {
    this.#timer = setTimeout(() => this.ask(), milliseconds);
  }
}

actions.reopen = () => location.assign(location.pathname);
actions.askAgain = (name) => channels[name].ask();
actions.go = (name) => channels[name].ask(true);
actions.send = ({ to, ...question }) => request(to, question);
