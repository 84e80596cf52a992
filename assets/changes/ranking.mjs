// The Changes view: its controls show the address, and a clicked word opens.
import { change, exactly, onShown, shown } from "../shared/address.mjs";
import { showValue, watch } from "../shared/controls.mjs";
import { actions, find } from "../shared/dom.mjs";
import { offerToGrids, setProps } from "../shared/page.mjs";
import { panels } from "../shared/panel.mjs";
import { periods } from "../shared/periods.mjs";
import { startLists } from "./lists.mjs";
import { startReviews } from "./reviews.mjs";

/** A word opens its network, a count its sentences, and any other cell its row. @param {string} word */
function open(word, column = "word") {
  const period = { earlier_sentences: periods[0], later_sentences: periods.at(-1) }[column];
  if (!period && column !== "word") change({ row: word }, false);
  else change({ word: exactly(word), ...(period && { tab: "lines", within: period.description, fold: 1 }) });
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
  watch("method", (method) => change({ method }));
  onShown.push(() => shown.has("method") && showValue("method", shown.get("method")));
  let seen = "";
  let reviews = {};
  const lists = startLists();
  panels.finding.extra = () => ({ ...lists(), ...reviews });
  panels.changes.extra = () => ({ ...lists(), ...reviews, seen });
  panels.changes.onData = ({ slider, method, ...rest }) => {
    seen = rest.seen;
    panels.finding.ask();
    if (!slider) return;
    const { value, ...range } = slider;
    showValue("cut", value, range);
    showValue("method", method);
  };
  startReviews((now) => {
    reviews = now;
    seen = "";
    panels.changes.ask();
  });
  actions.readInContext = () => {
    change({ method: "context" });
    panels.changes.ask(true);
  };
  watch("score-scatter", ({ points }) => {
    setProps("score-scatter", { clickData: null }); // Or a second click on that point would be no news.
    open(points[0].customdata);
  });
}
