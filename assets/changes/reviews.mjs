// Confirming or dismissing a row. A review is an entry of the notebook.
import { changed, chore, notebook, onChange } from "../notebook/store.mjs";
import { shown } from "../shared/address.mjs";
import { request } from "../shared/asking.mjs";
import { actions, once } from "../shared/dom.mjs";
import { about } from "../shared/page.mjs";
import { panels } from "../shared/panel.mjs";

/** @param {{ word: string, decision: string }} wanted */
async function review(wanted) {
  const address = new URLSearchParams(shown);
  address.set("row", wanted.word);
  const { data } = await request("review", { ...panels.finding.question(), ...wanted, address: `${address}` });
  if (data.kept) await notebook("add", data.kept);
  for (const id of data.binned) await notebook("delete", { id, deleted: true });
  await changed();
}

/** @param {(sent: object) => void} onReviews Hears of any change, with what a visitor's requests must now carry. */
export function startReviews(onReviews) {
  let known = "[]";
  const reading = chore("reviews", async () => {
    /** @type {import("../notebook/store.mjs").Entry[]} */
    const entries = await notebook("entries", { kind: "review" });
    const reviews = entries
      .filter(({ deleted }) => !deleted)
      .map(({ content }) => ({
        title: "",
        word: content?.word,
        periods: content?.periods,
        decision: content?.decision,
      }));
    if (JSON.stringify(reviews) === known) return;
    known = JSON.stringify(reviews);
    onReviews(about.isVisitor ? { reviews } : {});
  });
  onChange.push(() => reading.ask());
  actions.review = once(review);
}
