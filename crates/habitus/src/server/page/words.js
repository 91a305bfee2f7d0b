// Numbers, times and names as people read them.

/** @param {number} share */
export function percent(share, digits = 0) {
  return `${(100 * share).toFixed(digits)}%`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} time */
export function when(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString(undefined, { year, month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" }).replace(/(?<=\d)\s(?=[AP]M)/, "\u00a0");
}

/** @param {number} seconds */
export function duration(seconds) {
  if (Math.abs(seconds) < 120) return `${(Math.round(10 * seconds) / 10 + 0).toFixed(1)} s`;
  return Math.abs(seconds) < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A name from the API, such as `goal_relevance`. @param {string} name */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The server names commands where the page has buttons. @param {string} text */
export function withoutCommands(text) {
  return text.replace(/; (do without it with )?`habitus method waive.*/, "").replace(/`habitus method approve \d+`/g, "your approval").replaceAll("`habitus dream`", "a dream");
}
