// The small components that several sections of the report use.

function createSvgElement(tagName, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tagName);
  return setProperties(replaceChildren(element, children), attributes);
}

const createButton = (className, onclick, ...children) =>
  createElement("button", { type: "button", className, onclick }, children);
const createHint = (text) => createElement("p.hint", {}, text);
const createSection = (id, title, ...children) =>
  createElement("section", { id }, createElement("h2", {}, title), children);

/** Return the value of the control `id` in the rendering that is being replaced, if there is one. */
const getPreviousValue = (id) => document.getElementById(id)?.value;

const getRankValue = (cluster) => cluster.weight ?? cluster.senders ?? cluster.size;

/** Format what `cluster` is ranked by: its weight, its senders or its rows. */
function formatRankValue({ weight, senders, size }) {
  if (weight !== null) return `${DATA.weightColumn} ${formatNumber(weight)}`;
  return senders ? formatMessage("senders.count", { count: senders }) : formatMessage("rows.count", { count: size });
}

/** Create the badges of a cluster's trend and of its being a candidate for a new category. */
const createBadges = (cluster) => [
  renderTrendBadge(cluster.trend),
  cluster.origin === "candidate" && createElement("span.trend", {}, formatMessage("candidate")),
];

function createClusterLink(cluster) {
  const link = createButton("link", () => showCard(cluster), createElement("i.dot"), createElement("span", {}, cluster.name));
  return setProperties(link, { "--colour": cluster.colour, title: `${cluster.id} ${cluster.name}` });
}

function createClusterOption(cluster) {
  const indent = "\u3000".repeat(cluster.path.length - 1);
  return createOption(cluster.index, `${indent}${cluster.id} ${truncateText(cluster.name, 30)}`);
}

/** Truncate `text` to `maxLength` code points, including the ellipsis. */
function truncateText(text, maxLength) {
  const characters = Array.from(text.slice(0, 2 * maxLength + 2));
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join("")}…` : text;
}
