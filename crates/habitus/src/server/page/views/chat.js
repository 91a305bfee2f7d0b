import { answerCard } from "../answer.js";
import { get, pieces, send } from "../api.js";
import { addTurn, changeSettings, chatSignal, currentTurns, endConversation, settings } from "../conversation.js";
import { badge, button, faint, field, fill, fold, form, h, select, view } from "../dom.js";
import { teachingZone } from "../teaching.js";

/** @import { Json } from "../api.js" */

/** An answer that the mind has no record of, because it is paused or its context is off. @param {string} input @param {string | null} answer */
function passedCard(input, answer) {
  const body = answer === null ? faint("No answer: there is no model to pass it to.") : h("p", "said", answer);
  return h("article", "card", h("p", "said asked", input), body, h("div", "row", badge("Passed straight on; nothing is kept", "warn")));
}

/** @param {import("../conversation.js").Turn} turn */
function turnCard(turn) {
  return turn.request ? answerCard(turn.request) : passedCard(turn.input, turn.answer);
}

/** A message that the owner has corrected goes alone, so that the correction answers it. @param {string} text @param {string} system */
async function earlierTurns(text, system) {
  const turns = (await currentTurns()).filter((turn) => turn.answer !== null);
  const found = turns.length > 0 && (await (await send("mind/correction", JSON.stringify({ text, system }))).json());
  const wasAskedHere = turns.some((turn) => turn.input === text && turn.answer === found.answer);
  if (found?.answer && (found.stands_alone || wasAskedHere)) return [];
  return turns.flatMap((turn) => [{ role: "user", content: turn.input }, { role: "assistant", content: turn.answer }]);
}

/** @param {string} input @param {HTMLElement} log */
async function ask(input, log) {
  const [stopper, ending, system] = [new AbortController(), chatSignal(), settings().instructions.trim()];
  const [signal, reply] = [AbortSignal.any([stopper.signal, ending]), h("p", "said faint", "Working on it. The first use of the embedded model can take minutes.")];
  const pending = h("article", "card", h("p", "said asked", input), reply, h("div", {}, button("Stop", () => stopper.abort())));
  log.appendChild(pending).scrollIntoView({ block: "nearest" });
  try {
    const messages = [...(system ? [{ role: "system", content: system }] : []), ...(await earlierTurns(input, system)), { role: "user", content: input }];
    const response = await send("mind/chat", JSON.stringify({ model: settings().model, stream: true, messages }), signal);
    let answer = "";
    for await (const piece of pieces(response)) if (piece) fill(reply, (answer += piece)).className = "said";
    pending.replaceWith(turnCard(await addTurn({ id: response.headers.get("x-habitus-id"), input, answer: response.ok ? answer : null }, ending)));
  } catch (error) {
    pending.remove();
    if (!ending.aborted) throw stopper.signal.aborted ? new Error("Stopped.") : error;
  }
}

/** @returns {Promise<HTMLElement>} */
export async function chat() {
  const log = h("div", { class: "stack", role: "log" }, (await currentTurns()).map(turnCard));
  const note = h("p", "faint later", "Your next message is read with these turns. Taught answers and labels apply to a message alone: start a new chat for those.");
  const [message, instructions] = [h("textarea", { rows: 2, required: true }), h("textarea", { rows: 2 }, settings().instructions)];
  instructions.oninput = () => changeSettings({ instructions: instructions.value });
  const model = h("div", {});
  const offerModels = (/** @type {Json} */ { data }) => {
    const choice = select(data.map((/** @type {Json} */ own) => [own.id, own.id]), settings().model);
    (choice.onchange = () => changeSettings({ model: choice.value }))();
    fill(model, field("Model", choice));
  };
  // With the backend down, methods can still answer.
  const models = get("models").then(offerModels, () => {});
  const restart = () => {
    endConversation();
    fill(log);
    message.focus();
  };
  const submit = async () => {
    const input = message.value.trim();
    if (!input) return;
    message.value = "";
    try {
      await models;
      await ask(input, log);
    } catch (error) {
      message.value ||= input;
      throw error;
    }
    message.scrollIntoView({ block: "nearest" });
  };
  const composer = form("Send", field("Message", message), submit, button("New chat", restart));
  message.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    composer.requestSubmit();
  };
  const options = fold("Instructions and model", field("Instructions", instructions, ""), model);
  options.open = instructions.value.trim() !== "";
  const intro = faint("Mark an answer right or wrong, and it learns from that. Tell it a fact with “Remember that …”.");
  return h("div", "narrow", view("Chat", intro, log, note, composer, options, teachingZone()));
}
