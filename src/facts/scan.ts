import path from 'node:path';
import { type Area, cacheOf } from '../area/area';
import { categoryOf, languageIdOf } from '../area/file-kinds';
import { filesInScope } from '../area/listing';
import type { JsonObject } from '../system/json';
import { AreaFiles } from './imports/area-files';
import { type ImportMap, Imports } from './imports/import-map';
import { describeProject, type Project } from './project';
import { type Source, SourceReader } from './source';

/** All that can be known about an area without a model. */
export interface Scan {
  readonly files: AreaFiles;
  readonly imports: ImportMap;
  readonly project: Project;
  /** Files in scope that could not be read. */
  readonly unreadable: readonly string[];
}

/** A file's earlier text, if that is to be scanned in place of its present one. */
export type Pinned = (now: Source) => Buffer | undefined;

export async function scanArea(area: Area, pinned?: Pinned): Promise<Scan> {
  const reader = new SourceReader(area.dir, cacheOf(area));
  const sources: Source[] = [];
  const unreadable: string[] = [];
  for (const file of await filesInScope(area)) {
    const now = await reader.read(file);
    const earlier = now && pinned?.(now);
    if (earlier) sources.push(await reader.from(file, earlier));
    else if (now) sources.push(now);
    else unreadable.push(file);
  }
  reader.finish();
  const files = new AreaFiles(sources, area.name);
  return {
    files,
    imports: new Imports(area, files).toMap(),
    project: describeProject(files, path.basename(area.dir)),
    unreadable,
  };
}

/** The scan in the shape of the plugin's scan-result.json. */
export function scanResult({ files, imports, project }: Scan): JsonObject {
  const total = files.all.length;
  return {
    ...project,
    files: files.all.map((source) => ({
      path: source.path,
      language: languageIdOf(source.path),
      sizeLines: source.lines,
      fileCategory: categoryOf(source.path),
    })),
    totalFiles: total,
    filteredByIgnore: 0,
    estimatedComplexity:
      total <= 30 ? 'small' : total <= 150 ? 'moderate' : total <= 500 ? 'large' : 'very-large',
    importMap: Object.fromEntries(imports),
  };
}
