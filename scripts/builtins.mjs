// The part of the build that makes Node's own modules, and the editor's, cheap to import.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/**
 * For CommonJS, esbuild copies all of a built-in module's properties once for each file that imports it, which
 * takes a twentieth of a small check's time. This puts one module in between, of which only the used names stay.
 */
export const sharedBuiltins = {
  name: 'shared-builtins',
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'builtin', sideEffects: false } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: [
        `const builtin = require('${path}');`,
        'export default builtin;',
        ...Object.keys(require(path)).map(
          (name) => `export const ${name} = /* @__PURE__ */ (() => builtin.${name})();`,
        ),
      ].join('\n'),
    }));
  },
};

/** The same for `vscode`, whose hundreds of names are known only at run time. They are copied once. */
export const sharedVscode = {
  name: 'shared-vscode',
  setup(build) {
    build.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === 'editor' ? { path, external: true } : { path, namespace: 'editor' },
    );
    build.onLoad({ filter: /./, namespace: 'editor' }, () => ({ contents: "export * from 'vscode';" }));
  },
};
