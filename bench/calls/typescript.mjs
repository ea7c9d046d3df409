// Prints the links that TypeScript's checker finds in a folder. Usage: node typescript.mjs <folder>
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import glob from 'fast-glob';
import ts from 'typescript';

const OPTIONS = {
  allowJs: true,
  strict: true,
  skipLibCheck: true,
  jsx: ts.JsxEmit.Preserve,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};

/** Rows of `[type, path, line, path, line]`. */
export function findLinks(root) {
  const files = glob.sync('**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}', {
    cwd: root,
    absolute: true,
    ignore: ['**/node_modules'],
  });
  const program = ts.createProgram(files, { ...OPTIONS, ...readPaths(root) });
  const checker = program.getTypeChecker();
  const rows = files.map((file) => ['read', path.relative(root, file).replaceAll('\\', '/')]);
  const place = (node) => {
    const file = node.getSourceFile();
    const { line } = file.getLineAndCharacterOfPosition((node.name ?? node).getStart());
    return [path.relative(root, file.fileName).replaceAll('\\', '/'), line + 1];
  };
  const declarationOf = (node) => {
    const found = checker.getSymbolAtLocation(node);
    const symbol = found && found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
    return (
      symbol?.declarations?.find(({ body }) => body) ?? symbol?.valueDeclaration ?? symbol?.declarations?.[0]
    );
  };
  const add = (type, from, to) => to?.parent && rows.push([type, ...place(from), ...place(to)]);
  const visit = (node) => {
    if (ts.isCallLikeExpression(node) && !ts.isBinaryExpression(node) && !ts.isJsxOpeningFragment(node)) {
      const callee = node.expression ?? node.tagName ?? node.tag;
      // An element of HTML is declared too, but nothing is called.
      if (!/^[a-z][\w-]*$/.test(node.tagName?.getText() ?? '')) add('calls', callee, declarationOf(callee));
    }
    if (ts.isHeritageClause(node)) {
      const type = node.token === ts.SyntaxKind.ExtendsKeyword ? 'inherits' : 'implements';
      for (const base of node.types) add(type, node.parent, declarationOf(base.expression));
    }
    ts.forEachChild(node, visit);
  };
  for (const file of files) visit(program.getSourceFile(file));
  return rows;
}

/** What the folder's own tsconfig.json says about module names. */
function readPaths(root) {
  const { config = {} } = ts.readConfigFile(path.join(root, 'tsconfig.json'), ts.sys.readFile);
  const { baseUrl, paths, pathsBasePath } = ts.parseJsonConfigFileContent(config, ts.sys, root).options;
  return { baseUrl, paths, pathsBasePath };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href)
  for (const row of findLinks(path.resolve(process.argv[2]))) console.log(row.join('\t'));
