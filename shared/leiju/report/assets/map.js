// The map: sibling clusters as discs, with similar clusters close together and their rows as dots.

const MAX_DISCS = 150;
const MAX_DOTS = 2000;
const DISC_GAP = 7;
const LAYOUT_ITERATIONS = 240;
// A row whose relative score rank, from 0 (highest) to 1, exceeds this is drawn facing its runner-up.
const BORDERLINE_RANK = 0.85;
const MIN_LABEL_PIXELS = 11;
const GOLDEN_ANGLE = 2.399963;

function createMapPanel() {
  const panel = createElement("div.panel");
  const renderLevel = (parent) => {
    const siblings = parent ? parent.children : filledRoots;
    const openCluster = (cluster) => (cluster.children.length ? renderLevel(cluster) : showCard(cluster));
    replaceChildren(
      panel,
      parent &&
        createElement(
          "p",
          {},
          createButton("plain", () => renderLevel(parent.parent), formatMessage("map.back")),
          " ",
          createClusterLink(parent),
        ),
      createMap(layOutDiscs(siblings.slice(0, MAX_DISCS)), openCluster),
      createHint(formatMessage("map.hint")),
      siblings.length > MAX_DISCS && createHint(formatMessage("map.largest", { count: MAX_DISCS })),
    );
  };
  renderLevel(null);
  return panel;
}

/** Start each disc at its cluster's `x` and `y`, then move the discs towards the origin while resolving overlaps. */
function layOutDiscs(siblings) {
  const totalSize = siblings.reduce((sum, cluster) => sum + cluster.size, 0);
  const discs = siblings.map((cluster, index) => ({
    cluster,
    radius: Math.max(4, 190 * Math.sqrt(cluster.size / totalSize)),
    x: 400 * cluster.x + 9 * Math.cos(index * GOLDEN_ANGLE),
    y: 400 * cluster.y + 9 * Math.sin(index * GOLDEN_ANGLE),
  }));
  for (let iteration = 0; iteration < LAYOUT_ITERATIONS; iteration++) {
    const attraction = 0.04 * Math.max(0, 1 - (1.2 * iteration) / LAYOUT_ITERATIONS);
    for (const disc of discs) {
      disc.x *= 1 - 0.7 * attraction;
      disc.y *= 1 - attraction;
    }
    discs.forEach((disc, index) => discs.slice(index + 1).forEach((other) => resolveOverlap(disc, other)));
  }
  return discs;
}

function resolveOverlap(first, second) {
  const [dx, dy] = [second.x - first.x, second.y - first.y];
  const distance = Math.hypot(dx, dy) || 1;
  const displacement = (first.radius + second.radius + DISC_GAP - distance) / distance / 2;
  if (displacement <= 0) return;
  [first.x, first.y, second.x, second.y] = [
    first.x - displacement * dx,
    first.y - displacement * dy,
    second.x + displacement * dx,
    second.y + displacement * dy,
  ];
}

function createMap(discs, onSelect) {
  const computeBound = (axis, sign) => sign * Math.max(...discs.map((disc) => sign * disc[axis] + disc.radius + 4));
  const [left, right, top, bottom] = [
    computeBound("x", -1),
    computeBound("x", 1),
    computeBound("y", -1),
    computeBound("y", 1),
  ];
  const memberCount = discs.reduce((sum, disc) => sum + disc.cluster.members.length, 0);
  const discsByClusterIndex = new Map(discs.map((disc) => [disc.cluster.index, disc]));
  const sampleStride = Math.max(1, memberCount / MAX_DOTS);
  // The drawing is scaled to its panel, so on a narrow screen the labels need a larger size in its units.
  const [panelWidth, panelHeight] = [innerWidth > 832 ? Math.min(innerWidth, 1152) / 2 - 70 : innerWidth - 76, 432];
  const minFontSize = MIN_LABEL_PIXELS * Math.max((right - left) / panelWidth, (bottom - top) / panelHeight);
  const createDiscGroup = (disc) => {
    const { cluster, x, y, radius } = disc;
    const title = `${cluster.id} ${cluster.name} · ${formatMessage("rows.count", { count: cluster.size })}`;
    return createSvgElement(
      "g",
      { "--colour": cluster.colour, onclick: () => onSelect(cluster) },
      createSvgElement("title", {}, title),
      createSvgElement("circle", { class: "disc", cx: x, cy: y, r: radius }),
      createDots(disc, discsByClusterIndex, sampleStride, memberCount > 600 ? 1.9 : 3),
      createDiscLabel(disc, minFontSize),
    );
  };
  const viewBox = [left, top, right - left, bottom - top].join(" ");
  return createSvgElement(
    "svg",
    { viewBox, role: "img", "aria-label": formatMessage("map") },
    discs.map(createDiscGroup),
  );
}

/** Draw high-scoring rows near the centre, and the lowest-scoring rows at the edge that faces their runner-up. */
function createDots(disc, discsByClusterIndex, sampleStride, dotRadius) {
  const rowsByScore = [...disc.cluster.members].sort((a, b) => rows.score[b] - rows.score[a]);
  const dotCount = Math.ceil(rowsByScore.length / sampleStride);
  return Array.from({ length: dotCount }, (_, index) => {
    const [row, rank] = [rowsByScore[Math.floor(index * sampleStride)], (index + 0.5) / dotCount];
    const runnerUpDisc = discsByClusterIndex.get(rows.runnerUp[row]);
    let angle = index * GOLDEN_ANGLE;
    if (runnerUpDisc && rank > BORDERLINE_RANK) {
      angle = Math.atan2(runnerUpDisc.y - disc.y, runnerUpDisc.x - disc.x) + 0.3 * Math.sin(angle);
    }
    const centerDistance = Math.max(0, disc.radius - dotRadius - 1) * Math.sqrt(rank);
    const [cx, cy] = [disc.x + centerDistance * Math.cos(angle), disc.y + centerDistance * Math.sin(angle)];
    const handleClick = (event) => {
      event.stopPropagation();
      showExplanation(row);
    };
    const title = createSvgElement("title", {}, truncateText(rows.text[row], 80));
    return createSvgElement("circle", { class: "point", cx, cy, r: dotRadius, onclick: handleClick }, title);
  });
}

function createDiscLabel({ cluster, x, y, radius }, minFontSize) {
  const fontSize = Math.max(minFontSize, Math.min(17, radius / 3.6));
  const radiusInEms = radius / fontSize;
  if (radiusInEms < 1) return null;
  const maxLines = Math.max(2, Math.floor(1.2 * radiusInEms));
  const lines = radiusInEms < 1.5 ? [cluster.id] : wrapName(cluster.name, Math.max(1.8 * radiusInEms, 3));
  if (lines.length > maxLines) lines[maxLines - 1] += "…";
  const visibleLines = lines.slice(0, maxLines);
  const createLine = (text, index) =>
    createSvgElement("tspan", { x, y: y + (index - (visibleLines.length - 1) / 2) * 1.25 * fontSize }, text);
  return createSvgElement("text", { "font-size": fontSize }, visibleLines.map(createLine));
}

/** Wrap `name` to `maxWidth` ems at separators. A word wider than `maxWidth` is broken between characters. */
function wrapName(name, maxWidth) {
  const measureWidth = (text) =>
    Array.from(text).reduce((sum, character) => sum + (character < "\u1100" ? 0.56 : 1), 0);
  const lines = [""];
  for (const word of name.match(/[^、, ]+[、, ]*/g) ?? [name]) {
    const fits = measureWidth(word.replace(/[、, ]+$/, "")) <= maxWidth;
    for (const segment of fits ? [word] : Array.from(word)) {
      const candidateLine = (lines.at(-1) + segment).replace(/[、, ]+$/, "");
      if (lines.at(-1) && measureWidth(candidateLine) > maxWidth) lines.push("");
      lines[lines.length - 1] += segment;
    }
  }
  return lines.map((line) => line.replace(/[、, ]+$/, ""));
}
