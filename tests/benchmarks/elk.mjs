// Lay out sized graphs with ELK: layered, orthogonal, hierarchy included, labels placed.
//
//   node elk.mjs < GRAPHS.json    prints one layout per graph, with its warm CPU time in ms
import fs from "node:fs";
import ELK from "elkjs/lib/elk.bundled.js";

const elk = new ELK();
const DIRECTION = { TB: "DOWN", BT: "UP", LR: "RIGHT", RL: "LEFT" };
const centre = (l) => l && [l.x + l.width / 2, l.y + l.height / 2];

async function layout(graph) {
  // Spacing is not inherited, so every group repeats these.
  const shared = {
    "elk.spacing.nodeNode": 30,
    "elk.spacing.componentComponent": 30,
    "elk.layered.spacing.nodeNodeBetweenLayers": 40,
    "elk.spacing.edgeNode": 15,
    "elk.layered.spacing.edgeNodeBetweenLayers": 15,
    "elk.spacing.edgeLabel": 4,
    "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
    "elk.layered.crossingMinimization.greedySwitchHierarchical.type": "TWO_SIDED",
  };
  const vertical = ["TB", "BT"].includes(graph.direction);
  const labels = (size, layoutOptions) => (size ? [{ text: "x", ...size, layoutOptions }] : []);
  const children = (parent) => [
    ...graph.nodes
      .filter((n) => n.group === parent)
      .map(({ id, width, height }) => ({ id, width, height })),
    ...graph.groups
      .filter((g) => g.parent === parent)
      .map((g) => {
        const wide = (g.label?.width ?? 0) + 16;
        return {
          id: g.id,
          labels: labels(g.label),
          children: children(g.id),
          layoutOptions: {
            ...shared,
            "elk.padding": "[top=16,left=16,bottom=16,right=16]",
            "elk.nodeLabels.placement": "INSIDE V_TOP H_LEFT",
            "elk.nodeSize.constraints": "MINIMUM_SIZE",
            // ELK reads a group's minimum size transposed in vertical layouts.
            "elk.nodeSize.minimum": vertical ? `(0,${wide})` : `(${wide},0)`,
          },
        };
      }),
  ];
  const root = await elk.layout({
    id: "root",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": DIRECTION[graph.direction],
      "elk.edgeRouting": "ORTHOGONAL",
      "elk.hierarchyHandling": "INCLUDE_CHILDREN",
      "elk.json.shapeCoords": "ROOT",
      "elk.json.edgeCoords": "ROOT",
      ...shared,
    },
    children: children(null),
    edges: graph.edges.map((e, i) => ({
      id: `e${i}`,
      sources: [e.from],
      targets: [e.to],
      labels: labels(e.label, {
        "elk.edgeLabels.placement": "CENTER",
        "elk.edgeLabels.inline": true,
      }),
    })),
  });
  const boxes = {},
    titles = {};
  const visit = ({ id, x, y, width, height, labels, children = [] }) => {
    boxes[id] = { x, y, width, height };
    titles[id] = centre(labels?.[0]);
    children.forEach(visit);
  };
  root.children.forEach(visit);
  const edges = root.edges.map((e) => ({
    points: (e.sections ?? [])
      .flatMap((s) => [s.startPoint, ...(s.bendPoints ?? []), s.endPoint])
      .map((p) => [p.x, p.y]),
    label: centre(e.labels[0]),
  }));
  return { boxes, titles, edges };
}

const graphs = JSON.parse(fs.readFileSync(0, "utf8"));
const isSmall = (graph) => graph.nodes.length <= 100;
for (let round = 0; round < 3; round++) {
  for (const graph of graphs.filter(isSmall)) await layout(graph);
}
const layouts = [];
for (const graph of graphs) {
  let best;
  for (let round = 0; round < (isSmall(graph) ? 3 : 1); round++) {
    const start = process.cpuUsage();
    const result = await layout(graph);
    const { user, system } = process.cpuUsage(start);
    const ms = (user + system) / 1000;
    if (!best || ms < best.ms) best = { ...result, ms };
  }
  layouts.push(best);
}
console.log(JSON.stringify(layouts));
