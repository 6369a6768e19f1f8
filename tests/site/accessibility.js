// Run every rule of axe on the page as it stands, and report the first fault against each.
async (repeats) => {
  if (!window.isAxeTuned) {
    window.isAxeTuned = true;
    // Axe gives no verdict on the contrast of a single character, but only after all the work.
    const contrast = axe.utils.getRule("color-contrast");
    const { matches } = contrast;
    contrast.matches = (node, ...more) => [...node.textContent.trim()].length !== 1 && matches(node, ...more);
    // It also parses the same few colours thousands of times.
    const { Color } = axe.commons.color;
    const [{ parseString }, parsed] = [Color.prototype, new Map()];
    Color.prototype.parseString = function (text) {
      if (!parsed.has(text)) parsed.set(text, parseString.call(new Color(), text));
      const { r, g, b, alpha } = parsed.get(text);
      return Object.assign(this, { r, g, b, alpha });
    };
  }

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
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  for (const [place, node] of setAside) place.replaceWith(node);
  return violations.map(({ id, nodes }) => [id, nodes[0].html.slice(0, 200), nodes[0].failureSummary]);
};
