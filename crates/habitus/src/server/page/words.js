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

/** An amount at the owner's prices, whose currency is unknown. @param {number} amount */
export function money(amount) {
  const digits = Math.abs(amount) < 1 && amount !== 0 ? 4 : 2;
  return amount.toLocaleString(undefined, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** A share with no more digits than it has, such as 2% or 7.5%. @param {number} share */
export function ceiling(share) {
  return `${Number((100 * share).toFixed(2))}%`;
}

/** A time as whoever set it meant it, with their zone if that is not the browser's. @param {string} time RFC 3339. */
export function asSaid(time) {
  const [local, zone] = [time.slice(0, 19), time.slice(19)];
  return `${when(local)}${Date.parse(local) === Date.parse(time) ? "" : ` (UTC${zone})`}`;
}

/** The server names commands where the page has buttons, so a clause with a command goes, and a hint with a flag. @param {string} text */
export function forThePage(text) {
  const [first, ...rest] = text
    .replace(/: `habitus [^`]*`$/, "")
    .replace(/(run )?`habitus method approve \d+`/g, (_, verb) => `${verb ? "give " : ""}your approval`)
    .replaceAll("`habitus dream`", "a dream")
    .replaceAll("its context", "its job")
    .split(/(?=; |\. |\nhint: )/);
  const kept = rest.filter((clause) => !/`habitus |^\nhint: .*--[a-z]/.test(clause));
  return [first, ...kept].join("").replace(/\nhint: /g, "; ");
}
