// Files that are dropped or chosen, on their way to a draft on the server.
import { Failure, request } from "../shared/asking.mjs";
import { actionButton, actions, element, find, findAll, noteLine, pickFiles } from "../shared/dom.mjs";

const AT_ONCE = 4;

/** A file, and its path as it was dropped. @typedef {[string, File]} Dropped */

/** @type {AbortController | null} */
let uploading = null;

/**
 * What becomes of a draft, by the `data-drop` of the zone that its files came to.
 * @type {Record<string, (draft: string, zone: HTMLElement) => unknown>}
 */
export const takers = {};

/** @param {string} draft @param {Dropped[]} waiting @param {HTMLProgressElement} bar @param {AbortSignal} signal */
async function sendEach(draft, waiting, bar, signal) {
  for (let next = waiting.pop(); next && !signal.aborted; next = waiting.pop()) {
    let counted = 0;
    const onProgress = (/** @type {number} */ bytes) => {
      bar.value += bytes - counted;
      counted = bytes;
    };
    await request("upload", { draft, name: next[0] }, { file: next[1], signal, onProgress });
  }
}

/** @param {Dropped[]} files @param {HTMLElement} zone */
async function upload(files, zone, take = takers[zone.dataset.drop ?? ""]) {
  if (!files.length || uploading) return;
  const status = (/** @type {Node[]} */ ...content) => find(".upload-status", zone).replaceChildren(...content);
  const total = files.reduce((sum, [, file]) => sum + file.size, 0);
  const most = Number(find("#drop").dataset.most);
  const problem = (/** @type {string} */ text) => status(noteLine({ text, fixes: [] }));
  if (total > most) return problem(`That is over ${most / 1e9} GB, the most for an upload. Pack it as a zip archive.`);
  const bar = element("progress", { max: total || 1, value: 0, title: "Upload" });
  status(bar, actionButton("cancelUpload", null, { className: "quiet" }, "Cancel"));
  const controller = new AbortController();
  uploading = controller;
  let draft = "";
  try {
    draft = (await request("new-draft", {})).data;
    await Promise.all(Array.from({ length: AT_ONCE }, () => sendEach(draft, files, bar, controller.signal)));
    if (controller.signal.aborted) throw new Failure("Cancelled.", "refused");
    status();
    await take(draft, zone);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    problem(controller.signal.aborted ? "Cancelled." : error.message);
    controller.abort();
    if (draft) request("discard-draft", { draft });
  } finally {
    uploading = null;
  }
}

/** @param {any} entry A file or a folder. @returns {Promise<Dropped[]>} */
async function filesUnder(entry) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((resolve, reject) => entry.file(resolve, reject))]];
  const reader = entry.createReader();
  const found = [];
  // A folder gives its entries a hundred at a time.
  for (;;) {
    /** @type {unknown[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

/** @param {File} file @returns {Dropped} */
const withPath = (file) => [file.webkitRelativePath || file.name, file];

/** @param {HTMLElement} zone @param {Record<string, unknown>} properties @param {(typeof takers)[string]} [take] */
export const pickFor = (zone, properties, take) =>
  pickFiles(properties, (files) => upload(files.map(withPath), zone, take));

export function startUploads() {
  actions.cancelUpload = () => uploading?.abort();
  actions.pickFiles = (what) => pickFor(find("#drop"), { webkitdirectory: what !== "files" });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, async (event) => {
      // Files that miss every zone go to the view's own, and never to a corpus of the library.
      const zones = findAll("[data-drop]").filter((each) => each.offsetParent);
      const zone =
        zones.find((each) => each.contains(/** @type {Node} */ (event.target))) ??
        zones.find((each) => each.dataset.drop !== "card");
      if (zones.length) event.preventDefault();
      for (const each of zones) each.classList.toggle("over", each === zone && type === "dragover");
      if (!zone || type !== "drop") return;
      const dropped = [...(event.dataTransfer?.items ?? [])].map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry ? filesUnder(entry) : file ? [withPath(file)] : [];
      });
      upload((await Promise.all(dropped)).flat(), zone);
    });
  }
}
