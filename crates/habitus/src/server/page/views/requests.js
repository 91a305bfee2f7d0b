import { answerCard } from "../answer.js";
import { get } from "../api.js";
import { button, faint, h, liveList, poll, view } from "../dom.js";

/** @import { Json } from "../api.js" */

const PAGE = 30;

/** @param {string} [id] @returns {Promise<HTMLElement>} */
export async function requests(id) {
  if (id) return h("div", "narrow", view(`Request ${id}`, answerCard(await get(`mind/requests/${id}`))));
  const list = liveList(answerCard, faint("No request has come yet. Those from every client will show here."), (/** @type {Json} */ own) => own.id);
  /** @type {Json[]} */
  let shown = [];
  const load = async (/** @type {string} */ through) => {
    const page = await get(`mind/requests?limit=${PAGE}${through && `&through=${through}`}`);
    const isOlder = (/** @type {Json} */ own) => Number(own.id) < Number(page.at(-1)?.id);
    // Earlier requests stay only if the newest page reaches them, so that the list has no gap.
    const kept = shown.some((own) => own.id === page.at(-1)?.id) ? shown.filter(isOlder) : [];
    shown = through ? [...shown, ...page] : [...page, ...kept];
    if (through || !kept.length) older.hidden = page.length < PAGE;
    list.show(shown);
  };
  const older = button("Show older requests", () => load(String(shown.at(-1).id - 1)));
  await load("");
  // A card that the owner is reading or correcting must not be pushed away.
  poll(list.element, 3000, async () => list.element.querySelector("form, details[open]") || load(""));
  return h("div", "narrow", view("Requests", list.element, h("div", {}, older)));
}
