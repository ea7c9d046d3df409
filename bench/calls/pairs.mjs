const TYPES = ['calls', 'inherits', 'implements'];

/**
 * Holds a graph's edges against a compiler's, by pairs of nodes. Each of the compiler's rows is
 * `[type, path, line, path, line]`, or `['read', path]` for a file that it has read. Only those files count.
 */
export function comparePairs(graph, rows) {
  const read = new Set(rows.flatMap(([type, file]) => (type === 'read' ? file : [])));
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const span = ({ lineRange: [first, last] }) => last - first;
  const [files, symbols] = [new Map(), new Map()];
  for (const node of graph.nodes) {
    const { id, type, filePath } = node;
    if (id === `${type}:${filePath}`) files.set(filePath, id);
    else if (type === 'function' || type === 'class')
      symbols.set(filePath, [node, ...(symbols.get(filePath) ?? [])]);
  }
  for (const list of symbols.values()) list.sort((a, b) => span(a) - span(b));
  const findHolder = (file, line) =>
    symbols.get(file)?.find(({ lineRange: [first, last] }) => first <= line && line <= last)?.id;

  return TYPES.map((type) => {
    const truth = new Map();
    for (const [, file, line, target, targetLine] of rows.filter((row) => row[0] === type)) {
      const [from, to] = [findHolder(file, line) ?? files.get(file), findHolder(target, targetLine)];
      if (from && to && from !== to) truth.set(`${from} -> ${to}`, `lines ${line}, ${targetLine}`);
    }
    const ours = new Set(
      graph.edges
        .filter((edge) => edge.type === type && read.has(nodes.get(edge.source).filePath))
        .map(({ source, target }) => `${source} -> ${target}`),
    );
    const wrong = [...ours].filter((pair) => !truth.has(pair));
    const missed = [...truth].flatMap(([pair, lines]) => (ours.has(pair) ? [] : `${pair} (${lines})`));
    const [precision, recall] = [1 - wrong.length / ours.size, 1 - missed.length / truth.size];
    return { type, pairs: truth.size, precision, recall, wrong, missed };
  });
}
