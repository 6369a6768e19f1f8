// The one loop that every figure's descent goes through, and what became of it.

const BLOWN_UP = 1e12; // times the first loss

/** @template Point */
export class Run {
  /**
   * A point is whatever `step` takes: weights, or weights with an optimiser's state.
   * @param {{start: Point, step: (point: Point) => Point, loss: (point: Point) => number}} recipe
   */
  constructor(recipe) {
    this.recipe = recipe;
    this.points = [recipe.start];
    this.losses = [recipe.loss(recipe.start)];
    /** Whether it stopped early. Its points and losses end with the last usable ones. */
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
      this.blewUp = !(Math.abs(loss) <= BLOWN_UP * (1 + Math.abs(this.losses[0])));
      if (this.blewUp) break;
      this.points.push(point);
      this.losses.push(loss);
    }
    return this;
  }
}

/** @typedef {"converges" | "crawls" | "oscillates" | "diverges"} Fate */

/**
 * @template Point
 * @typedef {object} Goal
 * @property {(point: Point) => number} [distance] What is left to close. The default is the loss.
 * @property {number} [tolerance] The fraction that may be left. The default is 0.01.
 * @property {number} [edge] The rate above which it is sure to diverge.
 */

/**
 * @template Point
 * @param {Run<Point>} run
 * @param {number} rate
 * @param {Goal<Point>} goal
 * @returns {{fate: Fate, left: number}}
 */
export function fateOf(run, rate, { distance = run.recipe.loss, tolerance = 0.01, edge }) {
  const [first, last] = [distance(run.points[0]), distance(run.last)];
  const left = last > 0 ? last / first : 0;
  const grew = run.losses[run.steps] > run.losses[0] * (1 + 1e-9);
  if (run.blewUp || (left > 0 && (edge ? rate > edge * (1 + 1e-9) : grew))) {
    return { fate: "diverges", left };
  }
  if (left <= tolerance) return { fate: "converges", left };
  return { fate: turnsBack(run.points) ? "oscillates" : "crawls", left };
}

/** Whether the last step undid some of the one before. @param {unknown[]} points */
function turnsBack(points) {
  const [a, b, c] = points.slice(-3).map((point) => leaves(Object(point).params ?? point));
  return c?.reduce((sum, _, i) => sum + (c[i] - b[i]) * (b[i] - a[i]), 0) < 0;
}

/** Every number in nested arrays and objects. @param {unknown} tree @returns {number[]} */
function leaves(tree) {
  return typeof tree === "number" ? [tree] : Object.values(tree ?? {}).flatMap(leaves);
}
