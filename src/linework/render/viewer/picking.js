// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// What the pointer means: lines are thin, shapes may be unfilled, and one may lie around others.

// Makes the items into buttons, and returns a function that finds the item of a click.
function makePickable(items, svg) {
  const owners = new Map(items.flatMap((item) => item.parts.map((part) => [part, item])));
  const ownerOf = (element) => element && (owners.get(element) ?? ownerOf(element.parentElement));
  const area = ({ box }) => box.width * box.height;
  const shapes = items.filter((item) => item.parts.length && item.role !== "edge");
  for (const shape of shapes) boxOf(shape, svg);
  shapes.sort((a, b) => area(a) - area(b));
  shapes.forEach((shape, index) => {
    const isInside = (other, at) => at < index && encloses(shape.box, other.box);
    shape.isContainer = shape.role === "group" || shapes.some(isInside);
  });
  for (const item of items) {
    for (const part of item.parts) {
      if (item.isContainer) part.classList.add("lw-container");
      // A click selects an item, so its link moves to the card.
      for (const link of part.matches("a") ? [part] : part.querySelectorAll("a")) {
        item.link = link.href.baseVal;
        for (const name of ["href", "xlink:href"]) link.removeAttribute(name);
      }
    }
    if (item.role === "node" || item.link) {
      const name = item.role === "edge" ? item.sentence : item.label;
      withAttributes(item.parts[0], { role: "button", tabindex: 0, "aria-label": name });
    }
  }

  // `isExact` is false for a click on the empty part of a container.
  return ({ target, detail, clientX: x, clientY: y }) => {
    const hit = ownerOf(target);
    if (!detail || (hit && (hit.role === "edge" || target.closest("text")))) {
      return { item: hit, isExact: true };
    }
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
    const shape = shapes.find(({ box }) => encloses(box, point));
    if (shape && !shape.isContainer) return { item: shape, isExact: true };
    for (const step of [1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6]) {
      const near = [document.elementFromPoint(x + step, y), document.elementFromPoint(x, y + step)];
      const edge = near.map(ownerOf).find((item) => item?.role === "edge");
      if (edge) return { item: edge, isExact: true };
    }
    return { item: shape, isExact: false };
  };
}
