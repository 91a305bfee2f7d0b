// Teaching by a file that is chosen or dropped.

import { post } from "./api.js";
import { badge, faint, field, fill, fold, h, link, table } from "./dom.js";
import { counted, forThePage } from "./words.js";

/** @import { Json } from "./api.js" */

const LISTED_MAX = 12;

/** @param {string} name @param {Json} lesson */
function report(name, { rows, added, known, methods, suspects, settling, unlearned, disputes, kept, left_out = [] }) {
  const some = (/** @type {Json[]} */ all, /** @type {string[]} */ header, /** @type {(one: Json) => import("./dom.js").Child[]} */ row) =>
    all.length > 0 && [table(header, all.slice(0, LISTED_MAX).map(row)), all.length > LISTED_MAX && faint(`And ${all.length - LISTED_MAX} more.`)];
  return h(
    "div",
    "stack",
    h("p", {}, `Read ${counted(rows, "row")} of ${name}: ${added} new, ${known} already known.`),
    some(left_out, ["Left out"], (why) => [forThePage(why)]),
    some(methods, ["Method", "Stage", "Needs"], (own) => [
      link(`methods/${own.id}`, own.name),
      badge(own.stage, own.needs ? "warn" : "good"),
      forThePage(own.needs ?? ""),
    ]),
    some(suspects, ["Suspect row", "Has", "The rule gives"], (own) => [`${own.source}: ${own.input}`, own.output, own.expected]),
    some(settling, ["The examples allow several answers to these. Teach them to settle that", "Method"], (own) => [own.input, own.method]),
    some(unlearned, ["No method yet", "Why"], (own) => [own.wording, forThePage(own.need)]),
    some(disputes, ["Rows that disagree, and are not used"], (own) => [own.join(", ")]),
    some(kept, ["Input that they disagree on", "Its earlier answer, which stays"], (own) => [own.input, own.output]),
  );
}

/** The page hands it the files that are dropped anywhere, as a `files` event. @param {() => unknown} onTaught */
export function teachingZone(onTaught = () => {}, instructions = "") {
  const picker = h("input", { type: "file", multiple: true });
  const options = { system: h("textarea", { rows: 2 }, instructions), input_column: h("input", {}), output_column: h("input", {}) };
  const results = h("div", { class: "stack", role: "status" });
  const teach = async (/** @type {File[]} */ files) => {
    const given = Object.entries(options).map(([name, own]) => [name, own.value.trim()]).filter(([, value]) => value);
    fill(results);
    for (const file of files) {
      const result = results.appendChild(h("div", {}, faint(`Learning from ${file.name}…`)));
      try {
        fill(result, report(file.name, await post(`teach?${new URLSearchParams([["name", file.name], ...given])}`, file)));
      } catch (error) {
        const ifNotes = /\.(md|markdown|txt)$/i.test(file.name) && faint("Notes are no examples. Facts go in under ", link("memory", "Memory"), ".");
        fill(result, h("p", "error", forThePage(/** @type {Error} */ (error).message.replace(/--(input|output)-column( NAME)?/g, "the $1 column under Options"))), ifNotes);
      }
    }
    picker.value = "";
    onTaught();
  };
  picker.onchange = () => teach([...(picker.files ?? [])]);
  const element = h(
    "section",
    "drop stack",
    field("Teach: drop a file of examples here, or choose one. CSV, TSV or JSON Lines, with an input and an output in each row.", picker, ""),
    fold(
      "Options",
      field("Instructions that these examples belong to", options.system, ""),
      h("div", "row", field("Input column", options.input_column), field("Output column", options.output_column)),
    ),
    results,
  );
  element.addEventListener("files", (event) => {
    element.scrollIntoView({ block: "nearest" });
    teach(/** @type {CustomEvent<File[]>} */ (event).detail);
  });
  return element;
}
