// Downloads. The server makes each file but the charts, and a PNG is painted here from its SVG.
import { shown } from "./address.mjs";
import { channels, request } from "./asking.mjs";
import { chartFigure } from "./charts.mjs";
import { openDialog, say } from "./dialogs.mjs";
import { actions, element, once } from "./dom.mjs";
import { panels } from "./panel.mjs";

const PRINT_PIXELS = 3000; // 25 cm at 300 dots an inch.

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @param {Blob} svg */
async function painted(svg) {
  const image = element("img", { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  await image.decode();
  const canvas = new OffscreenCanvas(PRINT_PIXELS, Math.round((PRINT_PIXELS * image.height) / image.width));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @param {{ what: string, format: string }} wanted */
async function showCommand(wanted) {
  const { data } = await request("export", { ...channels[wanted.what].question(), ...wanted, command: true });
  const box = element("textarea", { value: data.command, readOnly: true, rows: 4, ariaLabel: "The command" });
  openDialog("The command that makes this again", [box], "Copy", () => {
    box.select();
    document.execCommand("copy"); // The clipboard API needs HTTPS.
  });
}

/** @param {{ what: string, format: string }} wanted `what` is a panel. @param {HTMLElement} button */
async function exportPanel({ what, format, ...more }, button) {
  button.closest("details")?.removeAttribute("open");
  const slow = setTimeout(() => say("Preparing the file…"), 500);
  const question = {
    query: `${shown}`,
    ...channels[what]?.question(),
    ...more,
    what,
    format: format === "png" ? "svg" : format,
  };
  const { file, data } = await request("export", question).finally(() => clearTimeout(slow));
  const made = file ?? (await chartFigure(panels[what].slot, data.source));
  const words = shown.getAll("word").join("-").replaceAll('"', "");
  const subject = { changes: "changes", documents: "documents", scene: `${words}-graph` }[what] ?? `${words}-${what}`;
  download(
    format === "png" ? await painted(made) : made,
    `${subject.replace(/[^\p{L}\p{M}\p{N}-]+/gu, "_")}.${{ dwug: "uses.csv", methods: "methods.txt" }[format] ?? format}`,
  );
}

export function startExports() {
  actions.export = once(exportPanel);
  actions.showCommand = once(showCommand);
}
