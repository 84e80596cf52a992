// Files that are dropped or chosen, on their way to a draft on the server.
import { Failure, request } from "../shared/asking.mjs";
import { actionButton, actions, element, find, noteLine, pickFiles } from "../shared/dom.mjs";

const AT_ONCE = 4;

/** A file, and its path as it was dropped. @typedef {[string, File]} Dropped */

/** @type {AbortController | null} */
let uploading = null;

/** @param {Node[]} content */
const status = (...content) => find("#upload-status").replaceChildren(...content);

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

/** @param {Dropped[]} files @param {(draft: string) => void} done */
async function upload(files, done) {
  if (!files.length || uploading) return;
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
    done(draft);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    problem(controller.signal.aborted ? "Cancelled." : `The files were not sent. ${error.message}`);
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

/** @param {(draft: string) => void} done */
export function startUploads(done) {
  actions.cancelUpload = () => uploading?.abort();
  actions.pickFiles = (what) =>
    pickFiles({ webkitdirectory: what !== "files" }, (files) => upload(files.map(withPath), done));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, async (event) => {
      const zone = find("#drop");
      if (!zone.offsetParent) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type !== "drop") return;
      const dropped = [...(event.dataTransfer?.items ?? [])].map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry ? filesUnder(entry) : file ? [withPath(file)] : [];
      });
      upload((await Promise.all(dropped)).flat(), done);
    });
  }
}
