// Chapter 17: descent on the learning rate, whose slope comes from differentiating a whole run.

import { dualLoss, dualStep, tuning } from "../../results/your_own_grad/live.js";
import { fixed, live, Run } from "../kit/index.js";

const { edge, outer, short, start } = tuning;

/** The loss after a short run, and its slope along the rate. @param {number} rate */
function after(rate) {
  const run = new Run({
    start: [start, [0, 0]],
    step: (pair) => dualStep(pair, rate),
    loss: (pair) => dualLoss(pair)[0],
  });
  const [loss, slope] = dualLoss(run.to(short).last);
  return { rate, loss, slope };
}

live("tune", (figure) => {
  const plot = figure.plot({
    alt: "The loss after a short run against its learning rate, and the steps of a descent on that curve.",
    x: { label: "learning rate α", range: [-0.02, 0.8] },
    y: { label: `loss after ${short} steps`, range: [0.04, 0.125] },
    aspect: 0.65,
  });
  const first = figure.slider({
    label: "First guess at α",
    range: [0, 0.72],
    step: 0.01,
    value: outer.first,
  });
  const player = figure.player({ last: outer.steps, value: outer.steps, perSecond: 3 });
  const rate = figure.readout("Rate α", "orange");
  const slope = figure.readout("Slope along α", "red");

  return () => {
    const { points: tries, last: now } = new Run({
      start: after(first.value),
      step: (tried) => after(tried.rate - outer.rate * tried.slope),
      loss: (tried) => tried.loss,
    }).to(player.value);
    plot.curve((each) => after(each).loss);
    plot.rule({ x: edge }, { colour: "purple", dash: "dashed" });
    plot.label("the edge", [edge, 0.115], { offset: [-6, 0], colour: "purple" });
    const tangent = [-0.08, 0.08].map((run) => [now.rate + run, now.loss + run * now.slope]);
    plot.line(tangent, { colour: "red", width: 1.5 });
    plot.trail(tries.map((each) => [each.rate, each.loss]));
    rate.show(fixed(now.rate, 3));
    slope.show(fixed(now.slope, 3));
    return tries.map((each, step) => ({ step, ...each }));
  };
});
