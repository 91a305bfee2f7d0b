import { get, post, send } from "../api.js";
import { mayApprove } from "../approval.js";
import { badge, button, card, facts, faint, field, fill, fold, form, h, table, tell, view } from "../dom.js";
import { teachingZone } from "../teaching.js";
import { counted, percent, sentence, when, withoutCommands } from "../words.js";

/** @import { Json } from "../api.js" */

/** @param {Json} method */
function stage(method) {
  return badge(method.stage, method.needs ? "warn" : "good");
}

/** @param {Json} method */
function bound(method) {
  return method.error_bound < 1 ? percent(method.error_bound, 1) : "no checks yet";
}

async function listing() {
  const row = (/** @type {Json} */ method) => [
    [h("a", { href: `#/methods/${method.id}` }, method.name), faint(method.wordings.slice(0, method.kind === "label" ? 6 : 1).join(", "))],
    stage(method),
    method.kind,
    method.imitates ? `imitates ${method.imitates}` : method.verified,
    bound(method),
  ];
  const rows = (await get("mind/methods")).map(row);
  return rows.length ? table(["Method", "Stage", "Kind", "Examples", "Error bound"], rows) : faint("There are no methods yet. Ten examples of one job make one.");
}

/** @param {string} id */
function trial(id) {
  const [text, result] = [h("input", { required: true }), h("p", { class: "said", role: "status" })];
  const run = async () => {
    const { answer, reason } = await post(`mind/methods/${id}/try`, { text: text.value });
    fill(result, answer ?? `It declines: ${reason}.`);
  };
  return card("Try it", form("Try", field("A request. Nothing is recorded", text), run), result);
}

/** A plain link could not carry the key. @param {string} id @param {string} format */
async function download(id, format) {
  const href = URL.createObjectURL(await (await send(`mind/methods/${id}/export?format=${format}`)).blob());
  h("a", { href, download: `method-${id}.${format}` }).click();
  URL.revokeObjectURL(href);
}

/** @param {Json} method @param {(change: Json) => Promise<void>} steer */
function codeCard(method, steer) {
  const body = h("div", "stack");
  const edit = () => {
    const code = h("textarea", { class: "code", rows: Math.min(24, method.code.split("\n").length + 2), spellcheck: "false" }, method.code);
    const save = () => steer({ action: "edit", code: code.value });
    fill(body, faint("The examples check your code. If they contradict it, the method is suspended. The present code is kept as a version."), form("Save the code", h("div", "stack grow", field("Code", code, "")), save, button("Cancel", read)));
    code.focus();
  };
  const exports = [["json", "Export"], ["py", "As Python"], ["wasm", "As WebAssembly"]].map(([format, label]) => button(label, () => download(method.id, format)));
  const read = () => fill(body, h("pre", {}, method.code), h("div", "row", button("Edit", edit), exports));
  return card("Code", read());
}

/** @param {Json[]} earlier @param {(change: Json) => Promise<void>} steer */
function versionsCard(earlier, steer) {
  const item = (/** @type {Json} */ own) => {
    const body = h("div", "stack");
    const element = fold(`Version ${own.version}: ${own.summary}`, body);
    const restore = button(`Restore version ${own.version}`, () => steer({ action: "restore", version: own.version }));
    element.ontoggle = () => fill(body, faint(`It was ${own.stage} until ${when(own.replaced_at)}.`), own.code && h("pre", {}, own.code), h("div", {}, restore));
    return element;
  };
  return earlier.length > 0 && card("Earlier versions", earlier.map(item).reverse());
}

/** @param {Json} method */
function evidence(method) {
  const { agreed, dissents } = method.spot_checks;
  const links = dissents.slice(-20).map((/** @type {number} */ id) => [h("a", { href: `#/requests/${id}` }, `#${id}`), " "]);
  return card(
    "Evidence",
    facts([
      ["origin", method.origin],
      ["learned from", method.imitates ? `the replies of ${method.imitates}` : counted(method.verified, "verified example")],
      ["checks", `${method.errors} wrong of ${method.checks} that it was not fitted to`],
      ["error bound", `${bound(method)}${method.error_bound < 1 ? ", with 95% confidence" : ""}`],
      ["chance of a lucky fit", method.surplus_bits !== undefined && (method.surplus_bits >= 10 ? `under 1 in 10^${Math.floor(method.surplus_bits * Math.LOG10E * Math.LN2)}` : "over 1 in 1,000")],
      ["in use", method.answers_given !== undefined && `${counted(method.answers_given, "answer")}, ${method.marked_wrong} marked wrong`],
      ["spot checks", `the model agreed on ${agreed}, and differs on ${dissents.length}`],
      ["to settle", links.length > 0 && links],
      ["last failure", method.last_failure],
    ]),
  );
}

/** @param {string} id */
async function details(id) {
  const element = h("div", {});
  const steer = async (/** @type {Json} */ change) => {
    const method = await post(`mind/methods/${id}?limit=10`, change);
    await draw(method);
    tell(`Method ${id} is ${method.stage}.`);
  };
  const examples = (/** @type {string} */ title, /** @type {Json[] | undefined} */ rows) =>
    Boolean(rows?.length) && card(title, table(["Request", "Answer", "Source"], (rows ?? []).map((own) => [own.input, own.output, own.source])));
  /** @param {Json} method */
  async function draw(method) {
    const earlier = (await get(`mind/methods/${id}/versions`)).slice(0, -1);
    const last = earlier.at(-1);
    const controls = [
      method.needs && button("Approve", async () => (await mayApprove(id)) && steer({ action: "approve" }), "primary"),
      method.prose?.length > 0 && button(method.waived ? "Ask for all parts again" : `Do without ${method.prose.join(" and ")}`, () => steer({ action: method.waived ? "unwaive" : "waive" })),
      last?.replaced_by === "edit" && button("Undo the edit", () => steer({ action: "restore", version: last.version })),
      method.stage !== "disabled" && button("Disable", () => steer({ action: "disable" })),
    ];
    const wordings = method.wordings.map((/** @type {string} */ text, /** @type {number} */ at) => h("li", {}, text, method.answers && faint(`answers ${method.answers[at]}`)));
    const heading = new Map([["label", "Labels"], ["transformation", "Rule"], ["rewording", "Methods"], ["step", "Rules"], ["report", "Replies"]]).get(method.kind) ?? "Wordings";
    const left = h("div", "stack view", method.code && codeCard(method, steer), card(heading, h("ul", {}, wordings)));
    fill(
      element,
      view(
        method.name,
        h("div", "row", stage(method), h("span", "faint", `Method ${id} · ${method.kind} · context ${method.context}`), h("div", "row push", controls)),
        method.needs && h("p", {}, `${sentence(withoutCommands(method.needs))}.`),
        h("div", "columns", left, h("div", "stack view", trial(id), evidence(method), versionsCard(earlier, steer))),
        examples("Suspect rows, left out of the rule", method.suspects),
        examples("Latest examples", method.examples),
      ),
    );
  }
  await draw(await get(`mind/methods/${id}?limit=10`));
  return element;
}

/** @param {string} [id] @returns {Promise<HTMLElement>} */
export async function methods(id) {
  if (id) return details(id);
  const list = h("section", "card", await listing());
  return view("Methods", teachingZone(async () => fill(list, await listing())), list);
}
