// What chapter 3's two figures share: a line against the three houses.

import { points, predict } from "../../../results/cost_bowl/live.js";

export const SIZE = { label: "size x", range: [0, 3.3], ticks: [0, 1, 2, 3] };

/**
 * @param {import("../../kit/plot.js").Plot} plot
 * @param {number[]} theta
 * @param {import("../../kit/dom.js").Colour} colour
 */
export function drawLine(plot, theta, colour) {
  plot.curve((x) => predict(theta, x), { colour }, 2);
  for (const [x, y] of points) {
    const gap = [y, predict(theta, x)].map((end) => [x, end]);
    plot.line(gap, { colour: "red" });
    plot.dots([gap[1]], { colour: "blue", radius: 2.5, name: "predictions" });
  }
  plot.dots(points, { colour: "ink", radius: 4 });
}
