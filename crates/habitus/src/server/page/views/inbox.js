import { get, post } from "../api.js";
import { mayApprove, wordingList } from "../approval.js";
import { badge, button, card, facts, faint, field, form, h, liveList, poll, table, tell, view } from "../dom.js";
import { counted, sentence, when } from "../words.js";

/** @import { Json } from "../api.js" */
/** @typedef {(path: string, body: Json, done: string | ((reply: Json) => string)) => Promise<void>} Settle */

/** @param {Json} question @param {Settle} settle */
function questionFields(question, settle) {
  const path = `mind/questions/${question.id}`;
  const answer = h("input", { required: true });
  const others = [
    question.about !== "method" && !question.goal && button("Make it a goal", () => settle(path, { action: "pursue" }, "It is a goal now.")),
    button("Dismiss", () => settle(path, { action: "dismiss" }, "Dismissed.")),
  ];
  const send = () => settle(path, { action: "answer", text: answer.value }, "Answered.");
  return [h("p", "said", question.text), form("Answer", field(`Your answer: ${question.takes}`, answer), send, others)];
}

/** @type {Record<string, (item: Json, settle: Settle) => import("../dom.js").Child>} */
const BODIES = {
  question: questionFields,
  method(method, settle) {
    const steer = (/** @type {string} */ action) => settle(`mind/methods/${method.id}`, { action }, `${sentence(action)}d method ${method.id}.`);
    return [
      h("h2", {}, h("a", { href: `#/methods/${method.id}` }, method.name)),
      h("p", {}, `${sentence(method.why)}.`),
      wordingList(method),
      method.code && h("pre", {}, method.code),
      h("div", "row", button("Approve", async () => (await mayApprove(method.id)) && steer("approve"), "primary"), button("Disable", () => steer("disable"))),
      method.question && questionFields(method.question, settle),
    ];
  },
  action(action, settle) {
    const decide = (/** @type {string} */ choice, /** @type {string} */ done) => settle(`mind/actions/${action.id}`, { action: choice }, done);
    return [
      h("p", "said", action.text),
      facts([["because of", action.cause], ["result", action.result]]),
      action.state === "interrupted" && faint("It was cut off, and may have taken effect. Approving runs it again."),
      h("div", "row", button("Approve", () => decide("approve", "Approved."), "primary"), button("Deny", () => decide("deny", "Denied."))),
    ];
  },
  space(space, settle) {
    const [path, name] = [`mind/spaces/${space.id}`, h("input", { required: true, value: space.name })];
    const dismiss = button("Dismiss", () => settle(path, { action: "dismiss" }, "Dismissed."));
    const kept = (/** @type {Json} */ { like_archived: like }) => `The space is yours.${like ? ` “${like.name}” is like it, and stays archived.` : ""}`;
    return [
      h("p", {}, h("a", { href: `#/spaces/${space.id}` }, "A space"), ` has formed around ${counted(space.members, "request")}, such as:`),
      h("ul", {}, space.latest.map((/** @type {string} */ text) => h("li", {}, text))),
      form("Keep it", field("Its name", name), () => settle(path, { action: "promote", name: name.value }, kept), dismiss),
    ];
  },
};

/** @returns {Promise<HTMLElement>} */
export async function inbox() {
  /** @type {Settle} */
  const settle = async (path, body, done) => {
    const reply = await post(path, body);
    tell(typeof done === "string" ? done : done(reply));
    await load();
  };
  const draw = (/** @type {Json} */ item) =>
    h("article", { class: "card", "aria-label": `${sentence(item.kind)} ${item.id}` }, h("div", {}, badge(sentence(item.kind), "model")), BODIES[item.kind](item, settle));
  // A space gains members all the time, and a new card would lose the name that is being typed.
  const list = liveList(draw, faint("Nothing waits for you."), (item) => (item.kind === "space" ? `${item.id} ${item.name}` : JSON.stringify(item)));
  const load = async () => list.show(await get("mind/inbox"));
  const [notices] = await Promise.all([get("mind/notifications?limit=10"), load()]);
  poll(list.element, 4000, load);
  const rows = notices.map((/** @type {Json} */ own) => [when(own.at), own.kind, own.text]);
  return h("div", "narrow", view("Inbox", list.element, rows.length > 0 && card("Latest notifications", table(["When", "Kind", "Text"], rows))));
}
