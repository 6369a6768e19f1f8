// Pasted text as a table of numbers, or the reason why it cannot be one.

import { quoted } from "../kit/tools.js";
import { readings } from "./cells.js";
import { split, Unreadable } from "./lines.js";

/** @import { Mark, Reading } from "./cells.js" */
/** @import { Line } from "./lines.js" */
/** @typedef {{names: string[], rows: number[][], title?: string}} Table The last column is the one to predict. */
/** @typedef {{names: string[], rows: (number | string)[][]}} Cells */

// The curvatures multiply four of these together, which must stay within float64.
const [SMALLEST, LARGEST] = [1e-40, 1e40];
const LONGEST_TABLE = 8000; // characters in a link: mail and chat cut longer ones

/**
 * @param {string} text
 * @param {Mark} [mark] The decimal mark, if the reader has chosen it.
 * @returns {Table}
 */
export function readTable(text, mark) {
  return tableOf(split(text), mark);
}

/** @param {ReturnType<typeof split>} parts @param {Mark} [mark] @returns {Table} */
export function tableOf({ separator, lines, titles }, mark) {
  if (!lines.length) throw new Unreadable(1, "is empty. Paste two or three columns of numbers.");
  const first = lines[0];
  requireShape(lines, separator);
  const names = headerOf(first);
  const body = names ? lines.slice(1) : lines;
  if (!body.length) throw new Unreadable(first.line, "has names, but no numbers follow it.");
  if (!names && separator === ",") requireWholeCells(body);
  if (!names && separator === "," && mark !== "point") requireTwoColumns(body);
  const cells = body.map(readLine);
  requireOneUnit(body, cells);
  const chosen = mark ?? markOf(body, cells, separator);
  return {
    title: titles[0]?.cells[0],
    names: names ?? (first.cells.length === 2 ? ["x", "y"] : ["x₁", "x₂", "y"]),
    rows: cells.map((row, i) => row.map((cell, j) => numberIn(cell, chosen, body[i], j))),
  };
}

/** Text that `readTable` reads back exactly, given a decimal point. @param {Cells} table */
function writeTable({ names, rows }) {
  return [names.map(quoted), ...rows].map((cells) => cells.join(";")).join("\n");
}

/** The table as a link holds it, or nothing if it is too long. @param {Cells} table */
export function linkable(table) {
  if (table.rows.length > LONGEST_TABLE) return "";
  const text = writeTable(table);
  return encodeURIComponent(text).length <= LONGEST_TABLE ? text : "";
}

/** Short enough for an axis. @param {string} text */
export function shortened(text, most = 20) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** As a message quotes it. @param {string} text */
export function cited(text) {
  return `“${shortened(text, 30)}”`;
}

/** @param {Line[]} lines @param {string} separator */
function requireShape(lines, separator) {
  const { line, cells } = lines[0];
  const advice =
    separator === "," ? " If numbers hold commas, put tabs or semicolons between the cells." : "";
  if (cells.length > 3) {
    const complaint = `has ${cells.length} columns, and the playground takes two or three.`;
    throw new Unreadable(line, complaint + advice, true);
  }
  const odd = lines.find((each) => each.cells.length !== cells.length);
  if (odd) {
    const count = odd.cells.length === 1 ? "one cell" : `${odd.cells.length} cells`;
    throw new Unreadable(odd.line, `has ${count}, but line ${line} has ${cells.length}.${advice}`);
  }
  if (cells.length < 2) {
    const need = "Paste two or three, with tabs, commas or semicolons between them.";
    throw new Unreadable(line, `has one column. ${need}`);
  }
}

/** @param {Line} first */
function headerOf({ line, cells }) {
  const numbers = cells.filter(readings);
  const words = cells.filter((cell) => cell && !readings(cell));
  if (!words.length) return undefined;
  if (numbers.length) {
    const mix = `has both text (${cited(words[0])}) and a number (${cited(numbers[0])})`;
    throw new Unreadable(line, `${mix}. Make it all names, or all numbers.`);
  }
  if (cells.includes("")) {
    throw new Unreadable(line, `has no name for column ${cells.indexOf("") + 1}.`);
  }
  // Line breaks, and marks that reverse the writing, would garble the text around a name.
  return cells.map(
    (cell) => cell.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, " ").trim() || "?",
  );
}

/** With no header to count by, 130,980,500 could be one, two or three cells. @param {Line[]} body */
function requireWholeCells(body) {
  const thousands = /(^|,)\D*\d{1,3},\d{3}(\.\d+)?\D*$/;
  const couldJoin = (/** @type {Line} */ { cells }) => thousands.test(`${cells}`);
  const padded = body.find(({ cells }) => cells.slice(1).some((cell) => /^0\d/.test(cell)));
  const suspect = padded ?? (body.every(couldJoin) ? body[0] : undefined);
  if (suspect) {
    const doubt = `(${cited(`${suspect.cells}`)}) may have a comma inside a number`;
    throw new Unreadable(suspect.line, `${doubt}. Add a line of names, or use tabs or semicolons.`);
  }
}

/** With no header, lines such as 1,5 may each be one number. @param {Line[]} body */
function requireTwoColumns(body) {
  const texts = body.map(({ cells }) => `${cells}`);
  const isOne = (/** @type {string} */ text) =>
    /,\d{1,3}\D*$/.test(text) && readings(text)?.comma !== undefined;
  if (!texts.every(isOne)) return;
  const doubt = `(${cited(texts[0])}) may be one number, and the playground needs two columns`;
  const cure = "If it is two, add a line of names, or choose a point as the decimal mark";
  throw new Unreadable(body[0].line, `${doubt}. ${cure}.`);
}

/** @param {Line} line */
function readLine({ line, cells }) {
  return cells.map((cell, i) => {
    const reading = readings(cell);
    if (reading) return reading;
    const found = cell ? `${cited(cell)}, which is not a number,` : "nothing";
    throw new Unreadable(line, `has ${found} in column ${i + 1}.`);
  });
}

/** @param {Line[]} body @param {Reading[][]} cells */
function requireOneUnit(body, cells) {
  cells[0].forEach((_, column) => {
    const units = cells.map((row) => row[column].unit);
    const first = units.findIndex(Boolean);
    // A currency may be written once for its column, but under 12%, is 15 meant as 0.15?
    const isNeeded = units[first] === "%";
    const other = units.findIndex((unit) => (unit || isNeeded) && unit !== units[first]);
    if (other < 0) return;
    const clash = `has ${units[other] || "no unit"} where line ${body[first].line} has ${units[first]}`;
    throw new Unreadable(body[other].line, `${clash}. Give column ${column + 1} one unit.`);
  });
}

/**
 * The decimal mark that the table itself proves.
 * @param {Line[]} body @param {Reading[][]} cells @param {string} separator
 * @returns {Mark}
 */
function markOf(body, cells, separator) {
  /** @param {(reading: Reading) => boolean} test */
  const find = (test) => {
    const i = cells.findIndex((row) => row.some(test));
    if (i < 0) return undefined;
    return { line: body[i].line, text: cited(body[i].cells[cells[i].findIndex(test)]) };
  };
  const point = find((cell) => cell.comma === undefined);
  const comma = find((cell) => cell.point === undefined);
  if (point && comma) {
    const [early, late] = [point, comma].sort((a, b) => a.line - b.line);
    const clash = `has ${late.text} and line ${early.line} has ${early.text}`;
    throw new Unreadable(late.line, `${clash}, which disagree about the decimal mark.`);
  }
  if (point || comma) return point ? "point" : "comma";
  // Where commas part the cells, a point is a decimal point.
  const open = find((cell) => cell.point !== cell.comma);
  const hasCommas = body.some((line) => line.cells.some((cell) => cell.includes(",")));
  if (!open || (separator === "," && !hasCommas)) return "point";
  const doubt = `has ${open.text}, which could mean thousands or decimals`;
  throw new Unreadable(open.line, `${doubt}. Choose the decimal mark.`);
}

/** @param {Reading} reading @param {Mark} mark @param {Line} line @param {number} column */
function numberIn(reading, mark, { line, cells }, column) {
  const value = reading[mark];
  if (value === undefined) {
    const complaint = `which is not a number if the decimal mark is a ${mark}`;
    throw new Unreadable(line, `has ${cited(cells[column])}, ${complaint}.`);
  }
  const isZero = value === 0 && !/^[^e]*[1-9]/i.test(cells[column]);
  if (isZero || (Math.abs(value) >= SMALLEST && Math.abs(value) <= LARGEST)) return value;
  const complaint = "and sizes must lie between 10⁻⁴⁰ and 10⁴⁰. Change the column's units";
  throw new Unreadable(line, `has ${cited(cells[column])}, ${complaint}.`);
}
