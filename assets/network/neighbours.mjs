// The neighbour table.
import { change, exactly } from "../shared/address.mjs";
import { find } from "../shared/dom.mjs";
import { offerToGrids, setProps } from "../shared/page.mjs";

/** What the table's headings depend on. @type {{ measure: string | null, areGroups: boolean }} */
let headed = { measure: null, areGroups: false };

/** Democrats are not earlier than Republicans. @param {string} side */
const sideName = (side) => (headed.areGroups && { earlier: "first", later: "second" }[side]) || side;

/** @param {{ rows: object[], periods: object[], measure: string | null, areGroups: boolean }} scene */
export async function showNeighbours({ rows, periods, measure, areGroups }) {
  setProps("neighbours", { rowData: rows });
  const hint = find(".hint");
  hint.dataset.usual ??= hint.textContent;
  const series = `Earlier is a word's strongest period of the first ${Math.ceil(periods.length / 2)}, and later of the rest.`;
  hint.textContent = periods.length < 3 ? hint.dataset.usual : series;
  if (measure === headed.measure && areGroups === headed.areGroups) return;
  headed = { measure, areGroups };
  for (const side of ["earlier", "later"]) find(`.side-key.${side}`).textContent = `${sideName(side)} only`;
  const grid = await window.dash_ag_grid.getApiAsync("neighbours");
  grid.setColumnsVisible(["strength"], Boolean(measure));
  grid.setColumnsVisible(["side"], !measure);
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
