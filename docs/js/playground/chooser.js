// Choosing a bundled table, or pasting one.

import { add, newId, write } from "../kit/dom.js";
import { fixed } from "../kit/index.js";
import { DATASETS, datasetOf, TITLES } from "./datasets.js";
import { Unreadable } from "./lines.js";
import { readTable } from "./table.js";

/** @import { Figure } from "../kit/figure.js" */
/** @import { Mark } from "./cells.js" */
/** @import { Dataset } from "./datasets.js" */

const LONGEST_SHOWN = 100_000; // characters: a browser takes seconds to lay out many more
const EXAMPLE = "area;price\n170;1,200,000\n130;980,000\n230;1,600,000";
/** @type {Record<string, Mark | "">} */
const MARKS = { "As the table shows": "", Point: "point", Comma: "comma" };

export class Chooser {
  /** @type {Dataset | undefined} */
  #pasted;
  #text = "";
  /** @type {Mark | ""} */
  #markUsed = "";

  /** @param {Figure} figure */
  constructor(figure) {
    this.choice = figure.choice({ label: "Data", options: { ...TITLES, "Your own": "pasted" } });
    this.panel = add(figure.stage, "div", { class: "paste" });
    const id = newId();
    add(this.panel, "label", { for: id }, "Paste two or three columns. The last is predicted.");
    this.box = add(this.panel, "textarea", { id, rows: 5, wrap: "off", placeholder: EXAMPLE });
    // A spelling checker may send the text to a server.
    Object.assign(this.box, { spellcheck: false, autocomplete: "off" });
    this.mark = figure.choice({ label: "Decimal mark", options: MARKS });
    this.panel.append(/** @type {Element} */ (this.mark.input.parentElement));
    this.complaint = add(this.panel, "p", { class: "complaint", id: `${id}-note`, role: "alert" });
    this.box.setAttribute("aria-describedby", this.complaint.id);
    this.about = add(figure.stage, "p", { class: "about", role: "status" });

    this.box.addEventListener("input", () => {
      this.box.placeholder = EXAMPLE;
      this.#read(this.box.value);
      figure.redraw();
    });
    this.box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (text.length <= LONGEST_SHOWN) return;
      event.preventDefault();
      this.box.value = "";
      this.box.placeholder = "The table is too long to show here.\nPaste again to replace it.";
      this.#read(text);
      figure.redraw();
    });
  }

  /** Take the table that came in a link, and say whether it can be used. @param {string} text */
  receive(text) {
    this.box.value = text;
    // A link always has decimal points. Insist only where that is in doubt, for the next paste's sake.
    for (const mark of /** @type {const} */ (["", "point"])) {
      this.mark.value = mark;
      this.#read(text);
      if (this.#pasted) return true;
    }
    return false;
  }

  /** The chosen table, unless it has still to be pasted or put right. */
  current() {
    if (this.mark.value !== this.#markUsed) this.#read(this.#text);
    const isOwn = this.choice.value === "pasted";
    const dataset = isOwn ? this.#pasted : DATASETS[this.choice.value];
    this.panel.hidden = !isOwn;
    write(this.about, dataset ? describe(dataset) : "Nothing that you paste leaves this browser.");
    return dataset;
  }

  /** @param {string} text */
  #read(text) {
    [this.#text, this.#markUsed, this.#pasted] = [text, this.mark.value, undefined];
    this.complaint.textContent = "";
    try {
      if (text.trim()) this.#pasted = ownDataset(text, this.mark.value || undefined);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.complaint.textContent = error.message;
      if (error.tooWide) {
        const href = new URL("../../guide/fit/", import.meta.url).href;
        this.complaint.append(" For a wider table, use ");
        add(this.complaint, "a", { href }, "gdlab fit").after(".");
      }
    }
    this.box.setAttribute("aria-invalid", `${this.complaint.textContent !== ""}`);
  }
}

/** @param {string} text @param {Mark} [mark] */
function ownDataset(text, mark) {
  const { names, rows } = readTable(text, mark);
  if (names.length === 3 && rows.every(([first, second]) => !first && !second)) {
    const line = text.slice(0, text.search(/\S/)).split("\n").length;
    throw new Unreadable(line, "begins a table whose features are all zero. No weights can help.");
  }
  const first = names.map((name, i) => `${name} = ${rows[0][i]}`).join(", ");
  const about = `Read ${fixed(rows.length)} ${rows.length === 1 ? "row" : "rows"}.`;
  return datasetOf({ names, rows, about: `${about} The first has ${first}.` });
}

/** @param {Dataset} dataset */
function describe({ about, count, dots }) {
  if (dots.length === count) return about;
  return `${about} All ${fixed(count)} rows are fitted, and ${dots.length} are drawn.`;
}
