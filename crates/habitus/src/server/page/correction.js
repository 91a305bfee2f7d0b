// The right answer to a request: a text, or a call of one of its tools.

import { button, field, fill, form, h, select } from "./dom.js";

/** @import { Json } from "./api.js" */
/** @typedef {{element: HTMLElement, read: () => Json}} Control `read` gives undefined if it is left empty. */

/** @param {string} name @param {string} text */
function parsed(name, text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`“${name}” must be JSON.`);
  }
}

/** @param {Json[]} choices @param {Json} value @returns {Control} */
function choice(choices, value) {
  /** @type {[string, string][]} */
  const options = choices.map((own) => [JSON.stringify(own), String(own)]);
  const element = select([["", "(not given)"], ...options], JSON.stringify(value));
  return { element, read: () => (element.value ? JSON.parse(element.value) : undefined) };
}

/** @param {Json[]} choices @param {Json[]} values @returns {Control} */
function severalChoices(choices, values) {
  const element = h("select", { multiple: true }, choices.map((own) => new Option(String(own), JSON.stringify(own), false, values.includes(own))));
  return { element, read: () => (element.value ? [...element.selectedOptions].map((own) => JSON.parse(own.value)) : undefined) };
}

/** @param {string} name @param {string} type @param {string} text */
function listItem(name, type, text) {
  if (type === "string") return text;
  if ((type === "integer" ? Number.isInteger : Number.isFinite)(Number(text))) return Number(text);
  throw new Error(`“${name}” takes ${type}s, and “${text}” is none.`);
}

/** @param {string} name @param {Json} schema @param {Json} value @returns {Control} */
function control(name, schema, value) {
  const own = (schema.anyOf ?? schema.oneOf ?? [schema]).find((/** @type {Json} */ one) => one.type !== "null") ?? schema;
  const type = [own.type].flat().find((one) => one !== "null") ?? "string";
  if (own.enum || type === "boolean") return choice(own.enum ?? [true, false], value);
  if (type === "array" && own.items?.enum) return severalChoices(own.items.enum, [value ?? []].flat());
  const [element, itemType] = [h("input", {}), own.items?.type ?? "string"];
  const filled = (/** @type {(text: string) => Json} */ read) => ({ element, read: () => (element.value.trim() ? read(element.value.trim()) : undefined) });
  if (type === "integer" || type === "number") {
    Object.assign(element, { type: "number", step: type === "integer" ? 1 : "any", min: own.minimum ?? "", max: own.maximum ?? "", value: value ?? "" });
    return filled(Number);
  }
  if (type === "array" && ["string", "integer", "number"].includes(itemType)) {
    Object.assign(element, { value: [value ?? []].flat().join(", "), placeholder: "with commas between them" });
    return filled((text) => text.split(",").map((item) => item.trim()).filter(Boolean).map((item) => listItem(name, itemType, item)));
  }
  if (type === "string") {
    element.value = value ?? "";
    return filled(String);
  }
  Object.assign(element, { value: value === undefined ? "" : JSON.stringify(value), placeholder: "JSON" });
  return filled((text) => parsed(name, text));
}

/** A call with no schema on offer still shows the kinds of its own arguments. @param {Json} call */
function toolOf({ name, arguments: given }) {
  const kind = (/** @type {Json} */ value) => ({ type: Array.isArray(value) ? "array" : typeof value });
  return { name, parameters: { properties: Object.fromEntries(Object.entries(given ?? {}).map(([key, value]) => [key, kind(value)])) } };
}

/** @param {Json} request @param {(answer: string, alone: boolean) => Promise<void>} save @param {() => void} cancel */
export function correctionForm(request, save, cancel, draft = "") {
  const [call] = request.calls;
  /** @type {Json[]} */
  const tools = (request.tools.length ? request.tools : request.calls.map(toolOf)).filter((/** @type {Json} */ tool) => tool.name);
  const text = h("textarea", { rows: 2, required: true }, draft);
  const kind = select([["", "A reply in words"], ...tools.map((tool) => /** @type {[string, string]} */ ([tool.name, tool.name]))], call?.name);
  const fields = h("div", "row fields");
  let read = () => text.value;
  const showFields = () => {
    const tool = tools.find((own) => own.name === kind.value);
    if (!tool) {
      read = () => text.value;
      return fill(fields, field("The right answer", text));
    }
    const controls = Object.entries(tool.parameters?.properties ?? {}).map(([name, schema]) => {
      const own = control(name, schema, call?.arguments?.[name]);
      own.element.toggleAttribute("required", Boolean(tool.parameters.required?.includes?.(name)));
      own.element.title = schema.description ?? "";
      return { name, ...own };
    });
    read = () => JSON.stringify({ name: tool.name, arguments: Object.fromEntries(controls.map((own) => [own.name, own.read()])) });
    return fill(fields, controls.map((own) => field(own.name, own.element)));
  };
  kind.onchange = showFields;
  // With tools, a short command often leans on the turns before it.
  const alone = h("input", { type: "checkbox", checked: request.stands_alone === true && tools.length === 0 });
  const reach = request.stands_alone !== null && field("It is also the answer to this message in any other chat", alone, "");
  const all = h("div", "stack grow", tools.length > 0 && field("What should have happened", kind, ""), showFields(), reach);
  return form("Save the correction", all, () => save(read(), alone.checked), button("Not now", cancel));
}
