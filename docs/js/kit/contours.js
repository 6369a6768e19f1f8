// Contours of a quadratic loss over the two axes of a plot.

import { spread } from "./scale.js";
import { outline } from "./svg.js";

/** @import { Plot } from "./plot.js" */

const LONGEST = 3e5; // pixels: where a valley with a flat floor is cut off

/**
 * The eigenvalues of [[a, b], [b, c]], and the angle of the larger one's direction.
 * @param {number[][]} matrix
 */
function eigen([[a, b], [, c]]) {
  const largest = (a + c) / 2 + Math.hypot((a - c) / 2, b);
  const smallest = largest > 0 ? Math.max((a * c - b * b) / largest, 0) : 0;
  return { largest, smallest, angle: Math.atan2(2 * b, a - c) / 2 };
}

/**
 * Shaded contours, on linear axes. They are drawn as ellipses, because a grid would miss a valley
 * that is thinner than its cells.
 * @param {Plot} plot
 * @param {(point: number[]) => number} loss
 * @param {number[]} best The bottom of the bowl, which may lie outside the plot.
 * @param {number | number[]} levels How many contours, or the losses to draw them at.
 */
export function bowl(plot, loss, best, levels) {
  const [[x, y], least, span] = [plot.toPixels(best), loss(best), 200];
  /** The rise over one pixel in a direction. @param {number} i @param {number} j */
  const rise = (i, j) => (loss(plot.fromPixels([x + i * span, y + j * span])) - least) / span ** 2;
  const mixed = (rise(1, 1) - rise(1, -1)) / 4;
  const { largest, smallest, angle } = eigen([
    [rise(1, 0), mixed],
    [mixed, rise(0, 1)],
  ]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const corners = plot.x.range.flatMap((a) => plot.y.range.map((b) => loss([a, b])));
  for (const level of heights(levels, least, Math.max(...corners))) {
    const [across, along] = [largest, smallest].map((bend) =>
      Math.min(Math.sqrt((level - least) / bend), LONGEST),
    );
    const ring = spread({ range: [0, 2 * Math.PI] }, 121)
      .map((turn) => [across * Math.cos(turn), along * Math.sin(turn)])
      .map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos]);
    const name = "contour";
    plot.path(outline(ring), { colour: "muted", width: 0.6, fill: "blue", opacity: 0.05, name });
  }
}

/**
 * Squares give a bowl evenly spaced rings.
 * @param {number | number[]} levels @param {number} low @param {number} high
 */
function heights(levels, low, high) {
  if (Array.isArray(levels)) return levels;
  const parts = spread({ range: [0, 1] }, levels + 2).slice(1, -1);
  return parts.map((part) => low + (high - low) * part ** 2);
}
