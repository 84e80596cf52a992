// Merging spellings. The corpus is counted again, so the page is loaded again.
import { request } from "../shared/asking.mjs";
import { say } from "../shared/dialogs.mjs";
import { actions, find, once } from "../shared/dom.mjs";

export function startSpellings() {
  actions.merge = once(async (wanted) => {
    const list = find("#spellings");
    list.inert = true;
    say("Counting again…");
    await request("merge", wanted).finally(() => list.removeAttribute("inert"));
    location.reload();
  });
}
