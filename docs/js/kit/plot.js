// A plot in SVG, one unit to a pixel, so that its text is the same size on every screen.

import { add, newId, write } from "./dom.js";
import { clamp, fractionOf, spread, valueAt } from "./scale.js";
import { axes, outline, paint, words } from "./svg.js";

/** @import { Colour } from "./dom.js" */
/** @import { Axis } from "./scale.js" */
/** @import { Style } from "./svg.js" */

/**
 * @typedef {object} PlotOptions
 * @property {string} alt What it shows, for a reader who cannot see it.
 * @property {Axis} x
 * @property {Axis} y
 * @property {string} [title]
 * @property {Record<string, Colour>} [legend]
 * @property {number} [aspect] Height over width.
 * @property {boolean} [bare] No axes, for a diagram.
 * @property {boolean} [wide] A row to itself.
 */

const HEIGHTS = [170, 380];

export class Plot {
  /** @param {Element} parent @param {PlotOptions} options */
  constructor(parent, options) {
    this.options = options;
    this.x = options.x;
    this.y = options.y;
    const panel = add(parent, "div", { class: options.wide ? "plot wide" : "plot" });
    this.heading = add(panel, "p", { class: "plot-title" }, options.title);
    const legend = add(panel, "div", { class: "legend" });
    for (const [name, colour] of Object.entries(options.legend ?? {})) {
      add(legend, "span", { style: `color: var(--gd-${colour})` }, name);
    }
    this.element = add(panel, "div", { class: "plot-area" });
    this.picture = add(this.element, "div", { role: "img", "aria-label": options.alt });
    this.clip = newId();
    this.box = { left: 0, right: 1, top: 0, bottom: 1, width: 1, height: 1 };
    this.marks = "";
    this.labels = "";
  }

  /** @param {string} text */
  title(text) {
    write(this.heading, text);
  }

  /** @param {number[]} point */
  toPixels([x, y]) {
    const { left, right, top, bottom } = this.box;
    const [across, up] = [fractionOf(this.x, x), fractionOf(this.y, y)];
    return [left + across * (right - left), bottom - up * (bottom - top)];
  }

  /** @param {number[]} pixel */
  fromPixels([x, y]) {
    const { left, right, top, bottom } = this.box;
    const [across, up] = [(x - left) / (right - left), (bottom - y) / (bottom - top)];
    return [valueAt(this.x, across), valueAt(this.y, up)];
  }

  /** @param {number[]} point */
  holds([x, y]) {
    return [fractionOf(this.x, x), fractionOf(this.y, y)].every((f) => Math.abs(f - 0.5) < 0.501);
  }

  /** Straight lines through the points. @param {number[][]} points @param {Style} style */
  line(points, style = {}) {
    this.path(outline(points.map((point) => this.toPixels(point))), style);
  }

  /** @param {(x: number) => number} height @param {Style} style */
  curve(height, style = {}, samples = 121) {
    const points = spread(this.x, samples).map((x) => [x, height(x)]);
    this.line(points, style);
  }

  /** A closed shape. @param {number[][]} points @param {Style} style */
  polygon(points, style = {}) {
    this.path(`${outline(points.map((point) => this.toPixels(point)))}Z`, style);
  }

  /** A line right across the plot. @param {{x: number} | {y: number}} at @param {Style} style */
  rule(at, style = {}) {
    const ends =
      "x" in at ? this.y.range.map((y) => [at.x, y]) : this.x.range.map((x) => [x, at.y]);
    this.line(ends, { colour: "muted", width: 1, dash: "dotted", ...style });
  }

  /** @param {number[]} from @param {number[]} to @param {Style} style */
  arrow(from, to, style = {}) {
    const shaft = [this.toPixels(from), this.toPixels(to)];
    const [[x0, y0], [x, y]] = shaft;
    const [angle, size] = [Math.atan2(y - y0, x - x0), Math.min(8, Math.hypot(x - x0, y - y0))];
    const [a, b] = [angle - 0.45, angle + 0.45].map((turn) => [
      x - size * Math.cos(turn),
      y - size * Math.sin(turn),
    ]);
    this.path(outline(shaft) + outline([a, [x, y], b]), style);
  }

  /** Dots outside the plot are left out. @param {number[][]} points @param {Style} style */
  dots(points, style = {}) {
    const { colour = "orange", radius = 3.5 } = style;
    const circles = points
      .filter((point) => this.holds(point))
      .map((point) => this.toPixels(point).map((pixel) => pixel.toFixed(1)))
      .map(([x, y]) => `<circle cx="${x}" cy="${y}" r="${radius}"/>`);
    const look = paint({ width: style.fill ? 1.5 : 0, fill: colour, colour, ...style });
    this.labels += `<g ${look}>${circles.join("")}</g>`;
  }

  /** The steps of a descent, from a dark start. @param {number[][]} points @param {Style} style */
  trail(points, style = {}) {
    this.line(points, { colour: "orange", width: 1.4, ...style, name: undefined });
    if (points.length <= 60) this.dots(points.slice(1), { radius: 3, ...style });
    this.dots(points.slice(0, 1), { colour: "ink", radius: 4 });
  }

  /**
   * Write beside a point, `offset` pixels right and up from it.
   * @param {string} text
   * @param {number[]} at
   * @param {{offset?: number[], colour?: Colour}} options
   */
  label(text, at, { offset: [right, up] = [8, 0], colour = "ink" } = {}) {
    if (!this.holds(at)) return;
    const [x, y] = this.toPixels(at);
    const anchor = right > 0 ? "start" : right < 0 ? "end" : "middle";
    const baseline = y - up + (up > 0 ? 0 : up < 0 ? 9 : 4);
    const look = `class="label" fill="var(--gd-${colour})"`;
    this.labels += words(text, x + right, baseline, anchor, look);
  }

  /** Any SVG path, in pixels. @param {string} shape @param {Style} style */
  path(shape, style) {
    if (shape.startsWith("M")) this.marks += `<path d="${shape}" ${paint(style)}/>`;
  }

  /** Measure the space, and start afresh. The figure calls this before each drawing. */
  clear() {
    const { aspect = 0.72, bare } = this.options;
    const width = this.element.clientWidth;
    const height = Math.round(clamp(width * aspect, HEIGHTS));
    const left = bare ? 2 : this.y.label ? 58 : 42;
    const [right, bottom] = bare ? [width - 2, height - 2] : [width - 14, height - 42];
    this.box = { left, right, top: bare ? 2 : 8, bottom, width, height };
    this.marks = "";
    this.labels = "";
  }

  /** Put what was drawn on the page. The figure calls this after each drawing. */
  show() {
    const { left, right, top, bottom, width, height } = this.box;
    this.picture.innerHTML = `<svg viewBox="0 0 ${width} ${height}" height="${height}">
      <clipPath id="${this.clip}"><path d="M${left} ${top}H${right}V${bottom}H${left}Z"/></clipPath>
      ${this.options.bare ? "" : axes(this)}
      <g clip-path="url(#${this.clip})">${this.marks}</g>${this.labels}</svg>`;
  }
}
