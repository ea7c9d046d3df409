// The part of the build that makes tree-sitter's nodes cheap. A first build creates hundreds of thousands.
import fs from 'node:fs';
import { transformSync } from 'esbuild';
import { inProject } from './project.mjs';

/** None changes what the library does. Together they save a tenth of a first build's time. */
const PATCHES = [
  // A property named `0` gives each node an array of 17 slots.
  [/(?<=__name\(this, "Node"\);[^[]*)\[0\] = 0;/g, 'handle = 0;'],
  [/this\[0\] = other;/g, 'this.handle = other;'],
  [/\bnode\[0\]/g, 'node.handle'],
  // These two work out the type from its name, five times for each node.
  [/C\.getValue\((.*?), "i32"\)/g, 'C.HEAP32[($1) >> 2]'],
  [/C\.setValue\((.*?), (.*?), "i32"\)/g, 'C.HEAP32[($1) >> 2] = $2'],
];

export function patchedTreeSitter() {
  let source = fs.readFileSync(inProject('node_modules', 'web-tree-sitter', 'web-tree-sitter.cjs'), 'utf8');
  for (const [pattern, replacement] of PATCHES) {
    if (source.search(pattern) < 0) throw new Error(`This version of web-tree-sitter has no ${pattern}`);
    source = source.replace(pattern, replacement);
  }
  return transformSync(source, { minifyWhitespace: true }).code;
}
