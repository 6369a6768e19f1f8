// The playground: any table, any optimiser, and a link that remembers them.

import { add } from "../kit/dom.js";
import { live } from "../kit/index.js";
import { Chooser } from "../playground/chooser.js";
import { Controls } from "../playground/controls.js";
import { Descent } from "../playground/descent.js";
import { Pictures } from "../playground/pictures.js";
import { Report } from "../playground/report.js";
import { fromFragment, OPENING } from "../playground/settings.js";
import { Sharing } from "../playground/sharing.js";

/** @import { Settings } from "../playground/settings.js" */

live("playground", (figure) => {
  const notice = add(figure.stage, "p", { class: "notice", role: "status" });
  const chooser = new Chooser(figure);
  const pictures = new Pictures(figure);
  const controls = new Controls(figure, pictures.map);
  const report = new Report(figure, controls.rate);
  const sharing = new Sharing(figure);

  /** Settings from a link, until they have been drawn. @type {Settings | undefined} */
  let linked = OPENING;
  /** @type {Descent} */
  let descent;

  function followLink() {
    const { settings, remarks, table, isCut, embed } = fromFragment(location.hash);
    linked = settings;
    if (settings.data === "pasted" && !(table && !isCut && chooser.receive(table))) {
      const fault = table ? "is cut short or garbled" : "was not put in it";
      remarks.push(`The table that this link was made with ${fault}, so a bundled one stands in.`);
      linked = { ...settings, data: OPENING.data, rate: undefined, start: OPENING.start };
    }
    chooser.choice.value = linked.data;
    notice.textContent = remarks.join(" ");
    document.body.classList.toggle("embedded", embed);
  }

  // Any other fragment is the name of a heading.
  const holdsSettings = () => location.hash && !document.getElementById(location.hash.slice(1));
  chooser.choice.value = OPENING.data;
  if (holdsSettings()) followLink();
  addEventListener("hashchange", () => {
    // Going back from a heading returns to this run, whose table may not be in the address.
    if (!holdsSettings() || location.hash === sharing.fragment) return;
    followLink();
    figure.redraw();
  });
  figure.stage.addEventListener("input", () => notice.replaceChildren());

  return () => {
    const dataset = chooser.current();
    figure.stage.classList.toggle("is-waiting", !dataset);
    if (!dataset) return;
    let { settings, reframe } = linked
      ? { settings: linked, reframe: true }
      : controls.read(descent);
    if (!linked && dataset !== descent.dataset) {
      settings = { ...settings, data: chooser.choice.value, rate: undefined, start: OPENING.start };
      reframe = true;
    }
    descent = new Descent(dataset, settings);
    if (reframe) pictures.anchor = descent.start;
    controls.show(descent);
    pictures.draw(descent, report.show(descent) === "diverges" ? "red" : "orange");
    sharing.show(descent, Boolean(linked));
    linked = undefined;
  };
});
