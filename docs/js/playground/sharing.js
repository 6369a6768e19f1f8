// Taking a run away: the address bar, a link, an iframe and the downloads.

import { add, button } from "../kit/dom.js";
import { csv, download, script } from "./downloads.js";
import { toFragment } from "./settings.js";
import { writeTable } from "./table.js";

/** @import { Figure } from "../kit/figure.js" */
/** @import { Dataset } from "./datasets.js" */
/** @import { Descent } from "./descent.js" */

const LONGEST_TABLE = 8000; // characters in a link: mail and chat cut longer ones
const PAUSE = 250; // milliseconds: browsers limit how often the address may change

export class Sharing {
  /** @type {Descent | undefined} */
  #descent;
  /** The table as a link would hold it, if it is pasted and short enough. */
  #table = "";
  /** Of the run on show. */
  fragment = "";
  #timer = 0;

  /** @param {Figure} figure */
  constructor(figure) {
    this.include = figure.toggle({ label: "Put my table in the link" });
    const row = /** @type {HTMLElement} */ (this.include.input.closest(".controls"));
    const panel = add(figure.stage, "div", { class: "sharing" });
    panel.append(row);
    button(row, "Copy link", () => this.#copy("link", this.#link(false)));
    button(row, "Copy embed code", () => this.#copy("embed code", iframe(this.#link(true))));
    button(row, "Save CSV", () => this.#save("playground.csv", "text/csv", csv));
    button(row, "Save script", () => this.#save("playground.py", "text/x-python", script));
    this.option = row.appendChild(/** @type {HTMLElement} */ (this.include.input.parentElement));
    this.note = add(panel, "p", { role: "status" });
    this.copied = add(panel, "input", { readonly: "", hidden: "", "aria-label": "Text to copy" });
    this.whole = add(figure.stage, "a", { class: "whole", target: "_blank" }, "Open in gdlab");
  }

  /** @param {Descent} descent @param {boolean} isFromLink */
  show(descent, isFromLink) {
    const { dataset, settings } = descent;
    if (dataset !== this.#descent?.dataset) {
      this.#table = settings.data === "pasted" ? linkable(dataset) : "";
      // Consent is for one table. One that came in a link is in a link already.
      this.include.value = isFromLink && this.#table !== "";
    }
    this.#descent = descent;
    this.option.hidden = !this.#table;
    this.whole.href = this.#link(false);

    const fragment = new URL(this.#link(document.body.classList.contains("embedded"))).hash;
    const hasChanged = fragment !== this.fragment;
    this.fragment = fragment;
    if (!hasChanged && !isFromLink) return;
    this.note.textContent = "";
    this.copied.hidden = true;
    clearTimeout(this.#timer);
    if (!isFromLink)
      this.#timer = setTimeout(() => history.replaceState(null, "", fragment), PAUSE);
  }

  /** @param {boolean} embed */
  #link(embed) {
    if (!this.#descent) return location.href;
    const { settings, rate } = this.#descent;
    const table = this.include.value ? this.#table : undefined;
    return location.href.split(/[?#]/)[0] + toFragment({ ...settings, rate }, { table, embed });
  }

  /** @param {string} name @param {string} text */
  async #copy(name, text) {
    this.copied.hidden = false;
    this.copied.value = text;
    let outcome = `Copied the ${name}.`;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      outcome = `This browser keeps the clipboard to itself, so copy the ${name} from below.`;
      this.copied.focus();
      this.copied.select();
    }
    if (this.#descent?.settings.data === "pasted") {
      if (this.include.value) outcome += " Anyone who has it can read your table.";
      else if (this.#table) outcome += " It holds the settings, but not your table.";
      else outcome += " Your table is too long for a link, so save the script to share it.";
    }
    this.note.textContent = outcome;
  }

  /** @param {string} name @param {string} type @param {(descent: Descent) => string} write */
  #save(name, type, write) {
    if (this.#descent) download(name, type, write(this.#descent));
  }
}

/** @param {Dataset} dataset */
function linkable(dataset) {
  if (dataset.count > LONGEST_TABLE) return "";
  const text = writeTable(dataset);
  return encodeURIComponent(text).length <= LONGEST_TABLE ? text : "";
}

/** @param {string} link */
function iframe(link) {
  const source = link.replaceAll("&", "&amp;");
  const size = 'width="100%" height="1160" style="border: 0"';
  return `<iframe src="${source}" title="Gradient descent playground" ${size}></iframe>`;
}
