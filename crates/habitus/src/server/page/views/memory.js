import { get, post } from "../api.js";
import { endConversation } from "../conversation.js";
import { badge, button, card, confirmed, facts, faint, field, fold, form, h, liveList, select, tell, view } from "../dom.js";
import { counted, percent, when } from "../words.js";

/** @import { Json } from "../api.js" */

/** @param {Json} belief @param {() => Promise<void>} reload */
function beliefItem(belief, reload) {
  const judge = (/** @type {string} */ action) => post(`mind/beliefs/${belief.id}`, { action }).then(reload);
  const forget = async () => {
    const { preview, taught } = await post("forget", { id: belief.id, preview: true });
    const rows = preview.taught.map((/** @type {Json} */ row) => `\n${row.id}: ${row.text}`).join("");
    const also = taught > 0 ? `\nSo do ${counted(taught, "taught row")}, such as:${rows}` : "";
    if (!(await confirmed("Forget this for good?", `“${belief.text}”\nThe answers, examples and methods that came from it go too, and the open chat ends.${also}`, "Forget it"))) return;
    const { requests, examples, methods, still_mentioned_in: kept } = await post("forget", { id: belief.id, taught: taught > 0 ? "erase" : undefined });
    endConversation();
    const mentions = kept.length ? `\nStill mentioned in: ${kept.slice(0, 3).join("; ")}` : "";
    tell(`Forgotten, with ${counted(requests, "request")}, ${counted(examples, "example")} and ${counted(methods, "method")}.${mentions}`);
    await reload();
  };
  const isCurrent = !["superseded", "rejected"].includes(belief.status);
  const pieces = belief.evidence.map((/** @type {Json} */ own) => [own.source, `${own.weight.toFixed(2)} in log-odds, ${counted(own.times, "time")}, last on ${when(own.last)}`]);
  const controls = [
    isCurrent && belief.status !== "accepted" && button("True", () => judge("confirm")),
    isCurrent && button("False", () => judge("reject")),
    button("Forget", forget, "danger"),
  ];
  return h(
    "article",
    { class: "stack", "aria-label": `Belief ${belief.id}` },
    h("p", "said", belief.text),
    isCurrent && belief.followed_by && faint("A later fact may have changed this. If it has, mark this one false."),
    h("div", "row", badge(belief.kind), badge(`${belief.status}, ${percent(belief.confidence)}`, ["accepted", "likely"].includes(belief.status) ? "good" : "warn"), h("div", "row push", controls)),
    fold(`${belief.source}, ${when(belief.said_at)}`, facts(pieces)),
  );
}

/** @param {Json} goal @param {() => Promise<void>} reload */
function goalItem(goal, reload) {
  const change = (/** @type {Json} */ wanted) => post(`mind/goals/${goal.id}`, wanted).then(reload);
  const [progress, blocker] = [h("input", { type: "number", min: 0, max: 100, value: String(goal.percent), required: true }), h("input", { value: goal.blocker ?? "" })];
  const isOpen = goal.status === "open";
  const flags = [!isOpen && goal.status, isOpen && goal.stalled && "stalled", isOpen && Date.parse(goal.deadline) < Date.now() && "overdue", goal.blocker && "blocked"].filter(Boolean);
  const ends = [button("Done", () => change({ action: "progress", percent: 100 })), button("Drop", () => change({ action: "drop" }))];
  return h(
    "article",
    { class: "stack", "aria-label": `Goal ${goal.id}` },
    h("div", "row", h("p", "grow said", goal.text), flags.map((flag) => badge(flag, "warn"))),
    h("meter", { max: 100, value: String(goal.percent), "aria-label": "Progress" }),
    h("div", "row", faint(`${goal.percent}%`, goal.deadline && `, due ${when(goal.deadline)}`, goal.blocker && `; ${goal.blocker}`), isOpen && h("div", "row push", ends)),
    isOpen &&
      fold(
        "Update",
        form("Set the progress", field("Percent", progress), () => change({ action: "progress", percent: Number(progress.value) })),
        form("Set the blocker", field("What is in its way", blocker), () => change({ action: "block", text: blocker.value.trim() || null })),
      ),
  );
}

/** The server may stand in another zone than the browser. @param {string} time */
function inThisZone(time) {
  if (!time || /(\dZ|[+-]\d\d:\d\d)$/i.test(time)) return time || null;
  const ahead = -new Date().getTimezoneOffset();
  const [hours, minutes] = [Math.trunc(Math.abs(ahead) / 60), Math.abs(ahead) % 60].map((part) => String(part).padStart(2, "0"));
  return `${time} ${ahead < 0 ? "-" : "+"}${hours}:${minutes}`;
}

/** @returns {Promise<HTMLElement>} */
export async function memory() {
  const [search, withPast] = [h("input", { type: "search" }), h("input", { type: "checkbox" })];
  const beliefs = liveList((/** @type {Json} */ own) => beliefItem(own, load), faint("Nothing here."));
  const goals = liveList((/** @type {Json} */ own) => goalItem(own, load), faint("No goals."));
  [beliefs, goals].forEach((list) => list.element.classList.add("divided"));
  async function load() {
    const [words, all] = [search.value.trim(), String(withPast.checked)];
    const [found, wanted] = await Promise.all([get(`mind/beliefs?${new URLSearchParams({ search: words, all })}`), get(`mind/goals?all=${all}`)]);
    beliefs.show(found);
    goals.show(wanted.filter((/** @type {Json} */ goal) => goal.text.toLowerCase().includes(words.toLowerCase())));
  }
  const [fact, goal, deadline] = [h("input", { required: true }), h("input", { required: true }), h("input", { placeholder: "Friday, or 2027-03-05" })];
  const priority = select([["low", "Low"], ["normal", "Normal"], ["high", "High"]], "normal");
  const remember = async () => {
    const { linked } = await post("remember", { text: fact.value });
    tell(linked.length ? `Remembered. This stays beside it: ${linked.at(-1).text}` : "Remembered.");
    fact.value = search.value = "";
    await load();
  };
  const setGoal = async () => {
    await post("mind/goals", { text: goal.value, deadline: inThisZone(deadline.value.trim()), priority: priority.value });
    goal.value = deadline.value = search.value = "";
    await load();
  };
  const searching = form("Search", field("Search facts, beliefs and goals", search), load, field("Also past ones", withPast, ""));
  withPast.onchange = () => searching.requestSubmit();
  await load();
  return view(
    "Memory",
    searching,
    h(
      "div",
      "columns",
      card("Facts and beliefs", form("Remember", field("A new fact", fact), remember), beliefs.element),
      card("Goals", form("Add the goal", [field("A new goal", goal), field("Deadline (optional)", deadline), field("Priority", priority, "")], setGoal), goals.element),
    ),
  );
}
