import { categoryOf, languageIdOf } from '../area/file-kinds';
import { isArray, isObject, type JsonObject, objectsOf, stringsOf, textOf } from '../system/json';
import { compareText } from '../system/text';

// `intermediate/scan-result.json` lists the files that the plugin's incremental run may analyse.

/** With these files listed, given their number of lines, or taken off where that is null. */
export function withFilesListed(scan: JsonObject, lines: ReadonlyMap<string, number | null>): JsonObject {
  if (!isArray(scan.files)) return scan;
  const isGone = (file: string): boolean => lines.get(file) === null;
  const listed = new Map(objectsOf(scan.files).map((entry) => [textOf(entry.path), entry]));
  const imports = new Map(importsOf(scan));
  const sizeBefore = listed.size;
  for (const [file, sizeLines] of lines) {
    if (sizeLines === null) continue;
    const described = { path: file, language: languageIdOf(file), sizeLines, fileCategory: categoryOf(file) };
    listed.set(file, { ...described, ...listed.get(file), sizeLines });
    imports.set(file, imports.get(file) ?? []);
  }
  const files = [...listed].filter(([file]) => !isGone(file));
  if (listed.size > sizeBefore) files.sort(([a], [b]) => compareText(a, b));
  const importMap = [...imports].flatMap(([file, targets]): [string, string[]][] =>
    isGone(file) ? [] : [[file, targets.filter((target) => !isGone(target))]],
  );
  return {
    ...scan,
    files: files.map(([, entry]) => entry),
    totalFiles: files.length,
    ...(isObject(scan.importMap) && { importMap: Object.fromEntries(importMap) }),
  };
}

export function withImportsMoved(scan: JsonObject, moves: ReadonlyMap<string, string>): JsonObject {
  const moved = (file: string): string => moves.get(file) ?? file;
  return withImports(
    scan,
    importsOf(scan).map(([file, targets]) => [moved(file), targets.map(moved)]),
  );
}

/** With the imports from and of these files as an earlier scan had them. */
export function withImportsRestored(
  scan: JsonObject,
  earlier: JsonObject,
  files: ReadonlySet<string>,
): JsonObject {
  const imports = new Map(importsOf(scan));
  const wasAbsent = new Set([...files].filter((file) => !imports.has(file)));
  for (const [file, targets] of importsOf(earlier)) {
    const now = imports.get(file);
    if (files.has(file))
      imports.set(
        file,
        targets.filter((target) => imports.has(target) || files.has(target)),
      );
    else if (now)
      imports.set(file, [...new Set([...now, ...targets.filter((target) => wasAbsent.has(target))])]);
  }
  return withImports(scan, [...imports]);
}

function importsOf({ importMap }: JsonObject): [string, string[]][] {
  return Object.entries(isObject(importMap) ? importMap : {}).map(([file, targets]) => [
    file,
    stringsOf(targets),
  ]);
}

function withImports(scan: JsonObject, imports: readonly [string, string[]][]): JsonObject {
  return isObject(scan.importMap) ? { ...scan, importMap: Object.fromEntries(imports) } : scan;
}
