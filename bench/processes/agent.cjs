// An agent that answers at once.
const fs = require('node:fs');

fs.readFileSync(0);
const { nodes } = JSON.parse(fs.readFileSync(process.env.UA_DRIFT_ORDER, 'utf8'));
const describe = (node) => ({
  ...node,
  summary: `About ${node.name}.`,
  tags: ['bench'],
  complexity: 'simple',
});
console.log(JSON.stringify({ nodes: nodes.map(describe), edges: [] }));
