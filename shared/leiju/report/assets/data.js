// The embedded data, the cluster tree built from it, and the message catalogues.

const readEmbeddedJson = (id) => JSON.parse(document.getElementById(id).textContent);
const DATA = readEmbeddedJson("data");
const CATALOGUES = readEmbeddedJson("messages");
// `rows` holds one array per attribute. `rows.place` is the cluster index, or a negative reason code.
const { clusters, rows } = DATA;
const COLOURS = [
  "#3b6fb6",
  "#d9772b",
  "#2f9273",
  "#c44e62",
  "#7d62b8",
  "#2b94ad",
  "#a98a1f",
  "#b85aa0",
  "#6b9638",
  "#96664a",
  "#5a6bd0",
  "#667a8c",
];

const getRowCluster = (row) => clusters[rows.place[row]];
const getRowReason = (row) => DATA.unassigned.find(({ code }) => code === rows.place[row])?.reason;

const compareClusters = (a, b) => b.weight - a.weight || b.senders - a.senders || b.size - a.size;

const roots = [];
clusters.forEach((cluster, index) => {
  const parent = cluster.parent === null ? null : clusters[cluster.parent];
  const colour = parent ? parent.colour : COLOURS[roots.length % COLOURS.length];
  const path = [...(parent ? parent.path : []), cluster];
  Object.assign(cluster, { index, parent, colour, path, children: [], members: [] });
  // A taxonomy may have hundreds of categories without a row. The overview only lists their names.
  if (!parent) roots.push(cluster);
  else if (cluster.size) parent.children.push(cluster);
});
for (const siblings of [roots, ...clusters.map((cluster) => cluster.children)]) {
  siblings.sort(compareClusters);
}
const filledRoots = roots.filter((cluster) => cluster.size);
for (const row of rows.place.keys()) getRowCluster(row)?.path.forEach((cluster) => cluster.members.push(row));

const unassignedCount = DATA.unassigned.reduce((sum, { count }) => sum + count, 0);
const isSampled = DATA.quotes && rows.number.length < (DATA.clauses ?? DATA.records);
const hasGroups = DATA.groups !== null;
const isTimeBreakdown = Boolean(DATA.by) && DATA.by.unit !== "group";

/** Switch to `languageCode`. Keys ending in @clauses or @groups override the plain key in a run of that kind. */
function selectLanguage(languageCode) {
  const catalogue = CATALOGUES[languageCode];
  const suffix = DATA.clauses ? "@clauses" : hasGroups ? "@groups" : "@rows";
  const overrides = Object.entries(catalogue)
    .filter(([key]) => key.endsWith(suffix))
    .map(([key, message]) => [key.slice(0, -suffix.length), message]);
  setLanguage(languageCode, [catalogue, Object.fromEntries(overrides)]);
}
