// The loop that every descent goes through but the network playground's, and what became of it.
// The rules are in gdlab/publishing/verdict.py.

import * as rules from "../../results/smoothness/live.js";

/** @template Point */
export class Run {
  /**
   * A point is whatever `step` takes: weights, or weights with an optimiser's state. `blank` is the
   * loss with every weight at zero, for a run that may start at a perfect fit.
   * @param {{start: Point, step: (point: Point) => Point, loss: (point: Point) => number, blank?: number}} recipe
   */
  constructor(recipe) {
    this.recipe = recipe;
    this.points = [recipe.start];
    this.losses = [recipe.loss(recipe.start)];
    /** Whether it stopped early, where `gdlab.descend` would. Its losses are all finite. */
    this.blewUp = false;
  }

  get steps() {
    return this.points.length - 1;
  }

  get last() {
    return this.points[this.steps];
  }

  /** Carry on until `steps` have been taken in all. @param {number} steps */
  to(steps) {
    while (this.steps < steps && !this.blewUp) {
      const point = this.recipe.step(this.last);
      const loss = this.recipe.loss(point);
      this.blewUp = rules.hasBlownUp(loss, this.losses[0], this.recipe.blank ?? 0);
      if (!Number.isFinite(loss)) break;
      this.points.push(point);
      this.losses.push(loss);
    }
    return this;
  }
}

/** @typedef {"crawls" | "converges" | "oscillates" | "diverges" | "sticks"} Fate */

/**
 * @template Point
 * @typedef {object} Goal
 * @property {(point: Point) => number[]} [gap] The way to the answer, if that is known.
 * @property {(point: Point) => number} [distance] The default is the gap's length, or else the loss.
 * @property {number} [tolerance] The share of the distance that may be left.
 * @property {number} [edge] The rate above which it is sure to diverge.
 * @property {number} [attainable] A loss that any good run reaches.
 */

/** @typedef {{fate: Fate, left: number, arrival: number, steps: number}} Outcome */

/**
 * @template Point
 * @param {Run<Point>} run
 * @param {number} rate
 * @param {Goal<Point>} options
 * @returns {Outcome}
 */
export function fateOf(run, rate, options) {
  const { gap, distance, tolerance = rules.TOLERANCE } = options;
  const { edge = Infinity, attainable = Infinity } = options;
  const { points, losses, steps } = run;
  const goal = { steps, tolerance, edge, attainable };
  const ways = gap ? points.map(gap) : moves(run);
  const squares = ways.map((way) => dot(way, way));
  const distances = distance ? points.map(distance) : gap ? squares.map(Math.sqrt) : losses;

  let tally = rules.begin(losses[0], distances[0]);
  for (let i = 1; i <= steps; i++) {
    const now = {
      loss: losses[i],
      left: distances[i] > 0 ? distances[i] / distances[0] : 0,
      along_last: dot(ways[i], ways[i - 1]) / squares[i - 1],
      along_first: gap ? dot(ways[i], ways[0]) / squares[0] : 1,
    };
    tally = rules.watch(tally, now, goal);
  }
  const { fate, arrival } = rules.conclude(tally, goal, rate, run.blewUp);
  return { fate: /** @type {Fate} */ (rules.FATES[fate]), left: tally.left, arrival, steps };
}

/**
 * The step from each point. With no answer to aim at, an overshoot shows as a step that turns back.
 * @template Point @param {Run<Point>} run
 */
function moves({ points, last, recipe }) {
  const places = [...points, recipe.step(last)].map((at) => leaves(Object(at).params ?? at));
  return places.slice(1).map((place, i) => place.map((each, j) => each - places[i][j]));
}

/** @param {number[]} a @param {number[]} b */
function dot(a, b) {
  return a.reduce((sum, each, i) => sum + each * b[i], 0);
}

/** Every number in nested arrays and objects. @param {unknown} tree @returns {number[]} */
function leaves(tree) {
  return typeof tree === "number" ? [tree] : Object.values(tree ?? {}).flatMap(leaves);
}
