// The neighbour table.
import { change, exactly } from "../shared/address.mjs";
import { find } from "../shared/dom.mjs";
import { offerToGrids, setProps } from "../shared/page.mjs";

/** What the table's columns depend on. @typedef {{ measure: string | null, sides: Record<string, string> }} Headed */
/** @type {Headed & { hasTargets: boolean }} */
let headed = { measure: null, sides: { earlier: "earlier", later: "later" }, hasTargets: false };

/** @param {string} side */
const sideName = (side) => headed.sides[side] ?? side;

/** @param {Headed & { rows: object[], periods: object[], words: string[] }} scene */
export async function showNeighbours({ rows, periods, measure, sides, words }) {
  setProps("neighbours", { rowData: rows });
  const hint = find(".hint");
  hint.dataset.usual ??= hint.textContent;
  const series = `Earlier is a word's strongest period of the first ${Math.ceil(periods.length / 2)}, and later of the rest.`;
  hint.textContent = periods.length < 3 ? hint.dataset.usual : series;
  const now = { measure, sides, hasTargets: words.length > 1 };
  if (JSON.stringify(now) === JSON.stringify(headed)) return;
  headed = now;
  for (const side of ["earlier", "later"]) find(`.side-key.${side}`).textContent = `${sideName(side)} only`;
  const grid = await window.dash_ag_grid.getApiAsync("neighbours");
  grid.setColumnsVisible(["strength"], Boolean(measure));
  grid.setColumnsVisible(["side"], !measure);
  grid.setColumnsVisible(["target"], now.hasTargets);
  grid.refreshHeader();
  grid.refreshCells({ force: true });
}

/** @typedef {{ data: { word: string }, event: KeyboardEvent }} Cell */

export function offerNeighboursToGrid() {
  const read = (/** @type {Cell} */ { data }) => change({ chosen: [data.word] });
  const follow = (/** @type {Cell} */ { data }) => change({ word: exactly(data.word) });
  offerToGrids({
    sideName,
    measureName: () => headed.measure,
    neighbourClicked: read,
    neighbourDoubleClicked: follow,
    neighbourKeyPressed: (/** @type {Cell} */ cell) =>
      cell.event.key === "Enter" && (cell.event.shiftKey ? follow : read)(cell),
  });
}
