import { type Area, areaTitle, dataPath, gitPath, GRAPH_FILE } from '../../area/area';
import { WorkTree } from '../../area/tree/work-tree';
import { compareOutlines } from '../../facts/outline/compare';
import { MAX_OUTLINE_BYTES } from '../../facts/outline/languages';
import { outlineFile } from '../../facts/outline/outliner';
import { hasHash } from '../../graph/content-hash';
import { groupBy } from '../../system/collections';
import { decodeText } from '../../system/encoding';
import { UserError } from '../../system/errors';
import { readBlobs } from '../../system/git/blobs';
import { readFetchCommand } from '../../system/git/fetching';
import { Git, pathspecs } from '../../system/git/git';
import { readFilesOfCommit, resolveRef, uncommittedFiles } from '../../system/git/queries';
import { pathKey } from '../../system/paths';
import type { AreaReport, AssessedChange } from '../types';
import { estimateUpdate } from '../verdict';

/** What has happened since the merge base with a ref. */
export interface Branch {
  readonly ref: string;
  /** Of each area that it touches, the drift that it is to blame for. */
  readonly reports: readonly AreaReport[];
  /** The files that it changed, drifted or not: by area name, as `pathKey`s from the area. */
  readonly files: ReadonlyMap<string, ReadonlySet<string>>;
}

/** Throws, with what to fetch, if a repository lacks the merge base. */
export async function readBranch(reports: readonly AreaReport[], ref: string): Promise<Branch> {
  const narrowed: AreaReport[] = [];
  const files = new Map<string, Set<string>>();
  const outside = reports.find(({ area }) => !area.repository);
  if (outside) throw new UserError(`--base needs git, and ${areaTitle(outside.area)} is in no repository.`);

  for (const [top, own] of groupBy(reports, ({ area }) => area.repository?.top)) {
    const git = new Git(top);
    const base = await readMergeBase(git, ref, top);
    const folders = own.map(({ area }) => area.gitFolder);
    // This compares trees alone, so it works in a clone without blobs.
    const committed = await git.records([
      'diff-tree',
      '-r',
      '-z',
      '--name-only',
      base,
      'HEAD',
      ...pathspecs(folders),
    ]);
    const changed = [...committed, ...(await uncommittedFiles(git, folders))];
    for (const report of own) {
      const prefix = gitPath(report.area, '');
      const touched = new Set(
        changed.flatMap((file) => (file.startsWith(prefix) ? [pathKey(file.slice(prefix.length))] : [])),
      );
      files.set(report.area.name, touched);
      if (touched.size > 0) narrowed.push(await narrow(report, touched, git, base));
    }
  }
  return { ref, reports: narrowed, files };
}

async function readMergeBase(git: Git, ref: string, top: string): Promise<string> {
  const commit = await resolveRef(git, ref);
  const base = commit && (await git.text(['merge-base', commit, 'HEAD'], { accept: [1] })).trim();
  if (base) return base;
  const fetch = await readFetchCommand(git, commit ? undefined : ref);
  const problem = commit ? `holds no commit that HEAD shares with ${ref}` : `lacks the base ${ref}`;
  throw new UserError(`The repository at ${top} ${problem}.${fetch ? ` Fetch it: \`${fetch}\`` : ''}`);
}

async function narrow(
  report: AreaReport,
  touched: ReadonlySet<string>,
  git: Git,
  base: string,
): Promise<AreaReport> {
  const { area } = report;
  const own = report.changes.filter(
    ({ path, from = path }) => touched.has(pathKey(path)) || touched.has(pathKey(from)),
  );
  const open = own.filter(
    ({ kind, level, guessed }) => kind !== 'deleted' && (level === 'STRUCTURAL' || guessed),
  );
  const blobs =
    open.length > 0 ? await readFilesOfCommit(git, base, area.gitFolder) : new Map<string, string>();
  const byBlob = groupBy(open, ({ path }) => blobs.get(gitPath(area, path)));
  const texts = new Map<AssessedChange, Buffer>();
  await readBlobs(git, byBlob.keys(), MAX_OUTLINE_BYTES, (blob, bytes) => {
    for (const change of byBlob.get(blob) ?? []) texts.set(change, bytes);
  });

  const atBase = new Set([...byBlob.values()].flat());
  const isPartial = texts.size < atBase.size && (await readFetchCommand(git)) !== undefined;
  const changes: AssessedChange[] = [];
  for (const change of own) {
    const text = texts.get(change);
    if (text) changes.push(await blame(area, change, text));
    // Without the base's text, a difference from the graph may be older than the branch.
    else changes.push(isPartial && atBase.has(change) ? { ...change, guessed: true } : change);
  }
  const damage = touched.has(dataPath(area, GRAPH_FILE)) ? report.damage : null;
  const state = report.state === 'stale' && changes.length === 0 ? { state: 'fresh' as const } : {};
  const drift = Object.assign({ ...report, changes, damage }, state);
  return { ...drift, update: estimateUpdate(drift) };
}

/** Leaves of a change what the branch did: the file may have been stale at the base already. */
async function blame(area: Area, change: AssessedChange, baseText: Buffer): Promise<AssessedChange> {
  if (change.graphHash && hasHash(baseText, change.graphHash)) return change;
  const text = new WorkTree(area.dir).read(change.path, MAX_OUTLINE_BYTES);
  const before = await outlineFile(change.path, decodeText(baseText));
  const after = text && (await outlineFile(change.path, decodeText(text)));
  if (!after || !('outline' in before && 'outline' in after)) return change;
  const own = compareOutlines(before.outline, after.outline);
  if (own.length === 0)
    return {
      ...change,
      level: 'COSMETIC',
      details: [],
      coarse: false,
      guessed: false,
      freeFix: 'refingerprint',
    };
  const shared = own.filter((detail) => change.details.includes(detail));
  return { ...change, level: 'STRUCTURAL', details: shared.length > 0 ? shared : own };
}
