// Run every rule of axe on the page as it stands, and report the first fault against each.
async (repeats) => {
  // Half of axe's time goes on contrast, mostly in working out again what it already knows.
  function spareAxeRepeatedWork() {
    axe.configure({ noHtml: true });

    // It gives no verdict on a single character.
    const rule = axe.utils.getRule("color-contrast");
    const { matches } = rule;
    rule.matches = (node, ...more) => [...node.textContent.trim()].length !== 1 && matches(node, ...more);

    // Text passes if it, and each box round it, looks like some that has been measured and passed.
    const check = axe._audit.checks["color-contrast"];
    const { evaluate } = check;
    check.evaluate = function (node, ...more) {
      const look = contrasts.lookOf(node);
      if (contrasts.passed.has(look)) return true;
      let isMeasured = false;
      const data = (found) => {
        isMeasured = Boolean(found.contrastRatio);
        this.data(found);
      };
      const verdict = evaluate.call({ ...this, data }, node, ...more);
      if (verdict === true && isMeasured) contrasts.passed.add(look);
      return verdict;
    };

    const { Color } = axe.commons.color;
    const [{ parseString }, parsed] = [Color.prototype, new Map()];
    Color.prototype.parseString = function (text) {
      if (!parsed.has(text)) parsed.set(text, parseString.call(new Color(), text));
      const { r, g, b, alpha } = parsed.get(text);
      return Object.assign(this, { r, g, b, alpha });
    };
  }

  /** One number for each look. In a live figure, parts may lie over each other: none are alike. */
  const [looks, numbers] = [new Map(), new Map()];
  function lookOf(node) {
    if (node && !looks.has(node)) {
      const { color, background, opacity, fontSize, fontWeight, textShadow, position } = getComputedStyle(node);
      const own = [node.tagName, node.className, color, background, opacity, fontSize, fontWeight, textShadow];
      const isAlone = position === "absolute" || node.closest(".stage");
      const look = isAlone ? node : [lookOf(node.parentElement), ...own].join();
      if (!numbers.has(look)) numbers.set(look, numbers.size);
      looks.set(node, numbers.get(look));
    }
    return looks.get(node);
  }
  if (!window.contrasts) spareAxeRepeatedWork();
  window.contrasts = { lookOf, passed: new Set() };

  // No rule judges the strokes of a drawing. Worse, axe takes a line that is clipped by its frame
  // to cover the text round it, and then gives no verdict on that text's contrast.
  const speaks = (node) =>
    node.matches("a, title, foreignObject") ||
    node.getAttributeNames().some((name) => /^(role|tabindex|aria-)/.test(name)) ||
    [...node.children].some(speaks);
  const silent = (node) => [...node.children].flatMap((child) => (speaks(child) ? silent(child) : [child]));
  const strokes = [...document.querySelectorAll("article svg:not(svg *)")].flatMap(silent);
  const setAside = [...strokes, ...document.querySelectorAll(repeats)].map((node) => {
    const place = document.createComment("");
    node.replaceWith(place);
    return [place, node];
  });

  for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
  const { violations, incomplete } = await axe.run({ resultTypes: ["violations"], elementRef: true });
  for (const [place, node] of setAside) place.replaceWith(node);
  const broken = incomplete.filter(({ error }) => error).map(({ id, error }) => [id, error.message]);
  const first = ({ id, nodes: [node] }) => [id, node.element.outerHTML.slice(0, 200), node.failureSummary];
  return [...broken, ...violations.map(first)];
};
