import { type Area, areaTitle } from '../area/area';
import { tryParseEdition } from '../area/data-files';
import { createPupil, isCommitted } from '../drift/inspect';
import type { Damage } from '../graph/damage';
import { type Graph, nodesByFile } from '../graph/model';
import { hasWrittenOverview, withOverview } from '../graph/overview';
import { rankSummary } from '../graph/tags';
import { readCopies } from '../memory/copies';
import { learnHistory, learnOtherCheckouts } from '../memory/learn';
import { assessArea } from '../report/assess';
import type { AreaReport, AssessedChange, FreeFix } from '../report/types';
import { UserError } from '../system/errors';
import { pathKey } from '../system/paths';
import { type Draft, openDraft, type Provenance } from './draft';
import { guardMassRemoval } from './mass-removal';
import { type Proposal, propose, type Wishes } from './plan';
import { saveDraft } from './save';

/** What was done without a model, as paths from the area. */
export interface FreeFixes {
  readonly provenance: Provenance;
  /** The damage of an earlier refresh. */
  readonly repaired: Damage | null;
  readonly refingerprinted: readonly string[];
  readonly removed: readonly string[];
  /** Files that have lost their nodes because an ignore rule now excludes them. */
  readonly ignored: readonly string[];
  readonly moved: readonly { readonly from: string; readonly to: string }[];
  /** Files that got their summaries from memory. */
  readonly restored: readonly string[];
}

export interface SyncOptions extends Pick<Wishes, 'only' | 'deadline'> {
  /** Take in every file as facts: structural edits, new files and uncovered ones too. */
  readonly all?: boolean | undefined;
  /** Likewise, only these files. */
  readonly accept?: readonly string[];
  /** A checkout or a ref to learn from first. */
  readonly from?: string | undefined;
  readonly dryRun?: boolean;
  /** The user has agreed to what would otherwise stop with `NeedsConsent`. */
  readonly consent?: boolean;
}

export interface SyncResult extends FreeFixes {
  /** Files that were taken in as facts, though a model has yet to read them. */
  readonly accepted: readonly string[];
  /** Whether any data file was written; on a dry run, false. */
  readonly isSaved: boolean;
  /** The area afterwards; on a dry run, as it is. */
  readonly report: AreaReport;
}

/** Does all that needs no model, and saves once. */
export async function syncArea(area: Area, options: SyncOptions = {}): Promise<SyncResult> {
  const { all, accept = [], from, dryRun = false, consent = false, only, deadline } = options;
  const draft = await openDraft(area, { from, readOnly: dryRun, deadline });
  const report = await assessDraft(draft, deadline);
  const open = new Map(
    [...report.changes.filter(({ freeFix }) => !freeFix).map(({ path }) => path), ...report.uncovered].map(
      (file) => [pathKey(file), file],
    ),
  );
  const stray = accept.find(
    (file) => !open.has(pathKey(file)) && !report.changes.some(({ path }) => pathKey(path) === pathKey(file)),
  );
  if (stray)
    throw new UserError(`${stray} has not drifted in ${areaTitle(area)}, so there is nothing to accept.`);
  const accepted = all
    ? [...open.values()]
    : [...new Set(accept.flatMap((file) => open.get(pathKey(file)) ?? []))];

  const proposal = await propose(draft, report.changes, { take: all ? 'rest' : accepted, only, deadline });
  if (!consent && !dryRun) await guardRemovals(draft, proposal);
  const fixes = listFreeFixes(draft, proposal);
  const done = { ...fixes, accepted: accepted.filter((file) => !fixes.restored.includes(file)) };
  if (dryRun) return { ...done, isSaved: false, report };
  const graph = fixes.restored.length > 0 ? withRecalledOverview(area, proposal.graph) : proposal.graph;
  const { drift, isSaved } = await saveDraft(draft, { ...proposal, graph }, { cause: 'sync' });
  return { ...done, isSaved, report: await assessArea(drift, { memory: draft.memory, deadline }) };
}

/** Assesses a draft. Where the graph at hand is not enough, memory first learns from the other checkouts. */
export async function assessDraft(draft: Draft, deadline?: number): Promise<AreaReport> {
  const { area, memory, drift, scope } = draft;
  // A merge may have kept our side of the graph whole, and dropped summaries that the other side paid for.
  if (!deadline && drift.changes.length + drift.outdated.length > 0 && isCommitted(area, scope))
    await learnHistory(createPupil(area, memory));
  const report = await assessArea(drift, { memory, deadline });
  const lacking =
    report.update.filesToReanalyze.length +
    report.uncovered.length +
    report.outdated.length +
    report.unsummarised;
  if (lacking === 0 || !(await learnOtherCheckouts(createPupil(area, memory, deadline)))) return report;
  return assessArea(drift, { memory, deadline });
}

/**
 * Stops before a proposal that would remove most of a graph for no good reason. An inherited one needs no
 * guard: its checkout keeps it.
 */
export async function guardRemovals(
  { area, edition, provenance }: Draft,
  { settled, ignored }: Proposal,
): Promise<void> {
  const gone = settled.filter(({ kind }) => kind === 'deleted').map(({ path }) => pathKey(path));
  if (provenance !== 'inherited') await guardMassRemoval(area, edition.graph, gone, ignored);
}

export function listFreeFixes({ edition, provenance, drift }: Draft, proposal: Proposal): FreeFixes {
  const { settled, ignored, improvable, graph, store } = proposal;
  const list = (fix: FreeFix): string[] =>
    settled.filter(({ freeFix }) => freeFix === fix).map(({ path }) => path);
  const [before, after] = improvable.length > 0 ? [nodesByFile(edition.graph), nodesByFile(graph)] : [];
  const rate = (nodes: Graph['nodes'] = []): number =>
    nodes.reduce((sum, node) => sum + rankSummary(node), Math.sign(nodes.length));
  const isCarried = (change: Pick<AssessedChange, 'path'>): boolean => store.get(change.path) !== undefined;
  return {
    provenance,
    repaired: drift.damage,
    refingerprinted: list('refingerprint'),
    removed: [
      ...list('remove'),
      ...drift.changes.flatMap((change) =>
        change.from && !isCarried(change) && !store.get(change.from) ? [change.from] : [],
      ),
    ],
    ignored,
    moved: drift.changes.flatMap((change) =>
      change.from && isCarried(change) ? [{ from: change.from, to: change.path }] : [],
    ),
    restored: [
      ...list('restore'),
      ...improvable.filter((file) => rate(after?.get(pathKey(file))) > rate(before?.get(pathKey(file)))),
    ],
  };
}

/** Layers by folder give way to those that a model has written in another checkout. */
function withRecalledOverview(area: Area, graph: Graph): Graph {
  if (hasWrittenOverview(graph)) return graph;
  for (const copy of readCopies(area)) {
    const other = tryParseEdition(area, copy)?.graph;
    if (other && hasWrittenOverview(other)) return withOverview(graph, other);
  }
  return graph;
}
