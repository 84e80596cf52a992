// The Changes view: its controls show the address, and a clicked word opens.
import { change, exactly, onShown, shown } from "../shared/address.mjs";
import { showValue, watch } from "../shared/controls.mjs";
import { find } from "../shared/dom.mjs";
import { offerToGrids, setProps } from "../shared/page.mjs";
import { panels } from "../shared/panel.mjs";
import { periods } from "../shared/periods.mjs";

/** A count of sentences opens them. Anything else opens the word's network. @param {string} word */
function open(word, column = "") {
  const period = { earlier_sentences: periods[0], later_sentences: periods.at(-1) }[column];
  change({ word: exactly(word), ...(period && { tab: "lines", within: period.description, fold: 1 }) });
}

export function offerRankingToGrid() {
  const clicked = (/** @type {any} */ { data, column }) => open(data.word, column.getColId());
  offerToGrids({
    rankedWordClicked: clicked,
    rankingSorted: (/** @type {any} */ { api, source }) => {
      const sorted = api.getColumnState().find((/** @type {any} */ column) => column.sort);
      if (source === "uiColumnSorted") change({ by: sorted?.colId, ascending: sorted?.sort === "asc" ? 1 : null });
    },
    rankedWordKeyPressed: (/** @type {any} */ cell) => cell.event.key === "Enter" && clicked(cell),
  });
}

export function startRanking() {
  /** @type {Record<string, string | number | string[]>} */
  const defaults = JSON.parse(find("#scoring").dataset.defaults ?? "");
  for (const [key, usual] of Object.entries(defaults)) {
    watch(key, (value) => change({ [key]: value === usual ? null : value }, key !== "find"));
    showValue(key, usual);
    onShown.push(() => {
      const given = shown.get(key) ?? usual;
      showValue(key, Array.isArray(usual) ? shown.getAll(key) : typeof usual === "number" ? Number(given) : given);
    });
  }
  watch("cut", (cut) => change({ cut }));
  panels.changes.onData = ({ value, ...range }) => showValue("cut", value, range);
  watch("score-scatter", ({ points }) => {
    setProps("score-scatter", { clickData: null }); // Or a second click on that point would be no news.
    open(points[0].customdata);
  });
}
