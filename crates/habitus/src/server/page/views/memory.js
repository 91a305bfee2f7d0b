import { address, setQuery } from "../address.js";
import { get, post } from "../api.js";
import { endConversation } from "../conversation.js";
import { badge, button, card, confirmed, facts, faint, field, fill, fold, form, h, select, tell, view } from "../dom.js";
import { live, liveList } from "../live.js";
import { fromAll, fromRoute, paged } from "../paging.js";
import { asSaid, counted, percent, when } from "../words.js";

/** @import { Json } from "../api.js" */

const DEADLINES = "Friday, or 2027-03-05";
const [PAGE, GOALS_PAGE, GOALS_MAX] = [20, 10, 500];
/** @type {[string, string][]} */
const KINDS = [["", "Facts"], ["observation", "Observations"], ["hypothesis", "Hypotheses"], ["any", "All three"]];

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
    belief.superseded_by_text !== null && h("p", "said", h("span", "faint", "Replaced by: "), belief.superseded_by_text),
    isCurrent && belief.followed_by && faint("A later fact may have changed this. If it has, mark this one false."),
    h("div", "row", badge(belief.kind), badge(`${belief.status}, ${percent(belief.confidence)}`, ["accepted", "likely"].includes(belief.status) ? "good" : "warn"), h("div", "row push", controls)),
    fold(`${belief.source}, ${when(belief.said_at)}`, facts(pieces)),
  );
}

/** @param {Json} goal @param {() => Promise<void>} reload @param {(goal: Json, how: string) => void} onEnded */
function goalItem(goal, reload, onEnded) {
  const change = (/** @type {Json} */ wanted) => post(`mind/goals/${goal.id}`, wanted).then(reload);
  const end = (/** @type {Json} */ wanted, /** @type {string} */ how) => change(wanted).then(() => onEnded(goal, how));
  const deadline = h("input", { placeholder: DEADLINES });
  const [progress, blocker] = [h("input", { type: "number", min: 0, max: 100, value: String(goal.percent), required: true }), h("input", { value: goal.blocker ?? "" })];
  const isOpen = goal.status === "open";
  const flags = [!isOpen && goal.status, isOpen && goal.stalled && "stalled", isOpen && Date.parse(goal.deadline) < Date.now() && "overdue", goal.blocker && "blocked"].filter(Boolean);
  const moves = isOpen
    ? [button("Done", () => end({ action: "progress", percent: 100 }, "done")), button("Drop", () => end({ action: "drop" }, "dropped"))]
    : button("Take it up again", () => change({ action: "reopen", percent: goal.percent % 100 }));
  return h(
    "article",
    { class: "stack", "aria-label": `Goal ${goal.id}` },
    h("div", "row", h("p", "grow said", goal.text), flags.map((flag) => badge(flag, "warn"))),
    h("meter", { max: 100, value: String(goal.percent), "aria-label": "Progress" }),
    h("div", "row", faint(`${goal.percent}%`, goal.deadline && `, due ${asSaid(goal.deadline)}`, goal.blocker && `; ${goal.blocker}`), h("div", "row push", moves)),
    isOpen &&
      fold(
        "Update",
        form("Set the progress", field("Percent", progress), () => change({ action: "progress", percent: Number(progress.value) })),
        form("Set the deadline", field("Deadline. Leave it empty for none", deadline), () => change({ action: "due", deadline: inThisZone(deadline.value.trim()) })),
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
  const { query } = address();
  const [search, withPast] = [h("input", { type: "search", value: query.get("search") ?? "" }), h("input", { type: "checkbox", checked: query.has("past") })];
  const [kind, ended] = [select(KINDS, query.get("kind") ?? ""), h("div", { class: "row", role: "status" })];
  const onEnded = (/** @type {Json} */ goal, /** @type {string} */ how) => {
    const undo = () => post(`mind/goals/${goal.id}`, { action: "reopen", percent: goal.percent }).then(load).then(() => fill(ended));
    fill(ended, h("p", "grow said", `“${goal.text}” is ${how}.`), button("Undo", undo));
  };
  const lists = [liveList((/** @type {Json} */ own) => beliefItem(own, load), faint("Nothing here.")), liveList((/** @type {Json} */ own) => goalItem(own, load, onEnded), faint("No goals."))];
  lists.forEach((list) => list.element.classList.add("divided"));
  // What was searched for, and not what is being typed.
  const asked = () => ({ search: address().query.get("search") ?? "", all: String(withPast.checked) });
  const beliefs = paged("beliefs", PAGE, (...page) => fromRoute("mind/beliefs", { ...asked(), ...(kind.value !== "any" && { kind: kind.value || "fact" }) })(...page), lists[0]);
  const foundGoals = async () =>
    (await get(`mind/goals?all=${asked().all}&limit=${GOALS_MAX}`)).filter((/** @type {Json} */ own) => own.text.toLowerCase().includes(asked().search.toLowerCase()));
  const goals = paged("goals", GOALS_PAGE, fromAll(foundGoals), lists[1]);
  async function load() {
    await Promise.all([beliefs.load(), goals.load()]);
  }
  const find = () => {
    setQuery({ search: search.value.trim(), kind: kind.value, past: withPast.checked ? "1" : "", beliefs: "", goals: "" });
    [beliefs, goals].forEach((list) => list.rewind());
    return load();
  };
  const [fact, goal, deadline] = [h("input", { required: true }), h("input", { required: true }), h("input", { placeholder: DEADLINES })];
  const priority = select([["low", "Low"], ["normal", "Normal"], ["high", "High"]], "normal");
  const remember = async () => {
    const { linked } = await post("remember", { text: fact.value });
    tell(linked.length ? `Remembered. This stays beside it: ${linked.at(-1).text}` : "Remembered.");
    fact.value = search.value = kind.value = "";
    await find();
  };
  const setGoal = async () => {
    await post("mind/goals", { text: goal.value, deadline: inThisZone(deadline.value.trim()), priority: priority.value });
    goal.value = deadline.value = search.value = "";
    await find();
  };
  const searching = form("Search", [field("Search facts, beliefs and goals", search), field("Show", kind, "")], find, field("Also past ones", withPast, ""));
  withPast.onchange = kind.onchange = () => searching.requestSubmit();
  await load();
  live(searching, load);
  return view(
    "Memory",
    searching,
    h(
      "div",
      "columns",
      card("Facts and beliefs", form("Remember", field("A new fact", fact), remember), beliefs.element),
      card("Goals", form("Add the goal", [field("A new goal", goal), field("Deadline (optional)", deadline), field("Priority", priority, "")], setGoal), goals.element, ended),
    ),
  );
}
