// What an entry shows besides its note.
import { exactly, go } from "../shared/address.mjs";
import { actionButton, element } from "../shared/dom.mjs";

/** @param {{ pieces: [string, number | null][], citation: string, words?: string[], identity?: string }} kept */
function quote({ pieces, citation, words, identity }) {
  const text = pieces.map(([piece, word]) => (word === null ? piece : element("mark", {}, piece)));
  const there = words?.length && { word: exactly(words[0]), tab: "lines", open: identity };
  const source = actionButton("change", there, { className: "source", disabled: !identity }, citation);
  return element(
    "figure",
    { className: "quote" },
    element("blockquote", { dir: "auto" }, ...text),
    element("figcaption", {}, source),
  );
}

/** @param {unknown[][]} rows The first has the headings. */
function table(rows) {
  const drawn = rows.map((cells, place) =>
    element("tr", {}, ...cells.map((cell) => element(place ? "td" : "th", {}, `${cell ?? ""}`))),
  );
  return element("div", { className: "kept-table", tabIndex: 0 }, element("table", {}, ...drawn));
}

/** @param {any} kept */
function view({ title, query, memory, caption, figure, table: rows, quotes }) {
  const open = element("button", { className: "kept-view", title: "Open this view" }, element("h3", {}, title));
  open.onclick = () => go(query, memory);
  if (figure) open.append(element("img", { src: `data:image/svg+xml,${encodeURIComponent(figure)}`, alt: "" }));
  return [
    open,
    element("p", { className: "help" }, caption ?? ""),
    ...(rows?.length ? [table(rows)] : []),
    ...(quotes ?? []).map(quote),
  ];
}

/** @param {import("./store.mjs").Entry} entry @param {import("./store.mjs").Entry} [original] Of a second text. */
export function contents({ kind, content }, original) {
  try {
    if (["view", "review", "subcorpus"].includes(kind)) return view(content);
    if (kind === "sentence") return [quote(content)];
  } catch (error) {
    if (!(error instanceof TypeError)) throw error; // A visitor's entries are checked by nobody else.
  }
  const subject = original && (original.content.title ?? original.content.citation ?? "the note above");
  const heading = subject ? `A second text for: ${subject}` : "Note";
  return [element("h3", {}, kind === "note" ? heading : "This entry is damaged. Only its note can be read.")];
}
