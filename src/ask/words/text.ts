import { groupBy } from '../../system/collections';
import { count, groupDigits, someOf } from '../../system/text';
import type { Answer } from '../answer';
import { chainFrom, type Dependant, type Reach } from '../impact';
import type { Limit } from '../limits';
import { formatPlace, type Item, type Relation } from '../model';
import { type Details, type Neighbour, NEIGHBOUR_LISTS, type NeighbourList } from '../show';
import { clip, type Voice } from './voice';

/** A heading with its rows. A row may have several lines. */
export interface Section {
  readonly title: string;
  readonly rows: readonly string[];
}

const TITLES: Readonly<Record<NeighbourList, string>> = {
  callers: 'Callers',
  possibleCallers: 'Possible callers and users, which write this name where no link to it was found',
  namedBy: 'Its name stands in a string in',
  passedBy: 'Passed as an argument by',
  callees: 'Calls',
  passes: 'Passes as arguments',
  bases: 'Bases',
  subtypes: 'Extended or implemented by',
  routes: 'Routes',
  tests: 'Tests of it or of its file',
  importers: 'Imported by',
  imports: 'Imports',
  usedBy: 'Used by',
  uses: 'Uses',
  members: 'Declares',
};

const VERBS: Readonly<Record<Relation, string>> = {
  calls: 'calls',
  passes: 'passes on',
  reexports: 're-exports',
  inherits: 'extends',
  implements: 'implements',
  routes: 'routes to',
  imports: 'imports',
  tests: 'tests',
  uses: 'uses',
};

const BY_MODEL = " (a model's claim, not confirmed by the code)";
const OUTDATED = 'outdated, the code has changed since';
const UNSEEN_CALLS = 'It may still be called through a variable, by a framework or by reflection.';
const LONGEST_CHAIN = 5;

/** An answer in words. The first section says what it is about. */
export function describeAnswer(answer: Answer, voice: Voice): Section[] {
  const [head, ...lists] = describeBody(answer, voice);
  const rows = answer.limits.map((limit) => describeLimit(limit, voice));
  return [head, ...(rows.length > 0 ? [{ title: 'What this answer cannot know', rows }] : []), ...lists];
}

function describeBody(answer: Answer, voice: Voice): [Section, ...Section[]] {
  switch (answer.kind) {
    case 'found': {
      const { items, total, isWhole } = answer;
      const matches = `${isWhole ? '' : 'at least '}${count(total, 'match', 'matches')}`;
      const title = total > items.length ? `The best ${items.length} of ${matches}` : matches;
      return [
        {
          title: total === 0 ? 'Nothing matches these words.' : title,
          rows: items.map((item) => describeMatch(item, voice)),
        },
      ];
    }
    case 'miss': {
      const { match, candidates, target } = answer;
      const title =
        match === 'ambiguous'
          ? `${voice.code(target)} is ambiguous: it fits ${count(candidates.length, 'item')}. Ask again with the place of one`
          : `Nothing is named ${voice.code(target)} in the work tree now${candidates.length > 0 ? '. The nearest names' : '.'}`;
      return [{ title, rows: candidates.map((item) => describeMatch(item, voice)) }];
    }
    case 'details':
      return describeDetails(answer.details, voice);
    case 'reach':
      return describeReach(answer.item, answer.reach, voice);
  }
}

function describeItem(item: Item, { code }: Voice, line?: number): string {
  if (item.file.path === '') return `${code(item.name)} in ${code(item.file.area)}`;
  return item.role === 'file'
    ? code(formatPlace(item, line))
    : `${code(item.name)} ${code(formatPlace(item, line))}`;
}

function describeMatch(item: Item, voice: Voice): string {
  const head = `${describeKind(item)} ${describeItem(item, voice)}`;
  if (item.trust === 'none') return head;
  return `${head}\n  ${voice.prose(clip(item.summary, 240))}${item.trust === 'outdated' ? ` (${OUTDATED})` : ''}`;
}

/** A node's type comes from a model, and stands among our own words. */
function describeKind({ kind }: Item): string {
  return /^[a-z_-]{1,20}$/.test(kind) ? kind : 'node';
}

function describeDetails(details: Details, voice: Voice): [Section, ...Section[]] {
  const { item } = details;
  const { code, prose } = voice;
  const { file, lines, signature, summary, trust } = item;
  const rows = [
    ...(signature ? [`Signature: ${code(signature)}`] : []),
    ...(item.graphName ? [`Name in the graph: ${code(item.graphName)}`] : []),
    trust === 'none'
      ? 'Summary: none yet'
      : `Summary (${trust === 'outdated' ? OUTDATED : trust}): ${prose(summary)}`,
    [
      `Area ${code(file.area)}`,
      ...(file.layer ? [`layer ${code(file.layer)}`] : []),
      ...(lines ? [`lines ${lines[0]}-${lines[1]}`] : []),
    ].join(', '),
  ];
  if (item.role === 'callable') rows.push(describeCallers(details));
  const lists = NEIGHBOUR_LISTS.filter((list) => details[list].length > 0).map((list) => ({
    title: `${TITLES[list]} (${groupDigits(details[list].length)})`,
    rows: details[list].map((neighbour) => describeNeighbour(neighbour, voice)),
  }));
  return [{ title: `${describeKind(item)} ${describeItem(item, voice)}`, rows }, ...lists];
}

function describeCallers({ item, callers, possibleCallers, passedBy, routes }: Details): string {
  const possible = groupDigits(possibleCallers.length);
  const isHandedOn = passedBy.length + routes.length > 0;
  if (callers.length > 0) {
    const counts = `${count(callers.length, 'caller')}${possibleCallers.length > 0 ? `, and ${possible} possible` : ''}`;
    const isOnlyTested =
      !item.file.isTest && [...callers, ...possibleCallers].every((caller) => caller.item.file.isTest);
    return isOnlyTested && !isHandedOn ? `${counts}, only in tests. ${UNSEEN_CALLS}` : `${counts}.`;
  }
  if (possibleCallers.length > 0) return `No certain caller, and ${possible} possible.`;
  if (isHandedOn) return 'No direct call was found, but it is handed on to be called: see below.';
  return describeUncalled(item);
}

function describeUncalled({ file }: Item): string {
  return file.blindSpot === 'calls-not-read'
    ? 'Callers were not looked for: calls are not read in this language.'
    : `No call of it was found. ${UNSEEN_CALLS}`;
}

function describeNeighbour(
  { item, line, moreLines = [], through, byModel }: Neighbour,
  voice: Voice,
): string {
  return (
    describeItem(item, voice, line) +
    (moreLines.length > 0
      ? ` (also ${moreLines.length > 1 ? 'lines' : 'line'} ${someOf(moreLines.map(String), 8)})`
      : '') +
    (through ? `, through ${voice.code(through.name)}` : '') +
    (byModel ? BY_MODEL : '')
  );
}

function describeReach(item: Item, reach: Reach, voice: Voice): [Section, ...Section[]] {
  const { dependants, endpoints, tests, leads, possibleEndpoints, possibleTests, goesOn } = reach;
  const row = (dependant: Dependant): string => describeDependant(dependant, voice);
  const rings = [...groupBy(dependants, ({ distance }) => distance)].map(([distance, ring]) => ({
    title: distance === 1 ? 'Direct dependants' : `${distance} hops away`,
    rows: ring.map(row),
  }));
  const lists = [
    ...rings.slice(0, 1),
    { title: 'Endpoints reached', rows: endpoints.map((endpoint) => describeItem(endpoint.item, voice)) },
    {
      title: 'Endpoints that may be reached too',
      rows: possibleEndpoints.map((endpoint) => describeItem(endpoint, voice)),
    },
    { title: 'Tests to run', rows: tests.map((test) => voice.code(test.file.fromRoot)) },
    {
      title: 'Tests that may be reached too',
      rows: possibleTests.map((test) => voice.code(test.file.fromRoot)),
    },
    ...rings.slice(1),
    {
      title: 'Possible dependants, which write a name where no link to it was found. They are not followed',
      rows: leads.map(
        ({ from, line, to }) => `${describeItem(from, voice, line)} may use ${voice.code(to.name)}`,
      ),
    },
  ];
  const rows = [
    `${countReach(reach)}.`,
    ...(goesOn ? ['More lies beyond the last hop that was asked for.'] : []),
  ];
  if (dependants.length + leads.length === 0 && item.role === 'callable' && !goesOn)
    rows.push(describeUncalled(item));
  return [
    { title: `Impact of ${describeKind(item)} ${describeItem(item, voice)}`, rows },
    ...lists.flatMap((list) =>
      list.rows.length > 0 ? [{ ...list, title: `${list.title} (${groupDigits(list.rows.length)})` }] : [],
    ),
  ];
}

/** "12 dependants in 5 files, 1 endpoint, 3 test files" */
export function countReach({ dependants, endpoints, tests, leads }: Reach): string {
  const files = new Set(dependants.map(({ item }) => item.file.fromRoot));
  const areas = new Set(dependants.map(({ item }) => item.file.area));
  const where = `${count(files.size, 'file')}${areas.size > 1 ? ` of ${areas.size} areas` : ''}`;
  return [
    dependants.length > 0 ? `${count(dependants.length, 'dependant')} in ${where}` : 'No known dependants',
    ...(leads.length > 0 ? [count(leads.length, 'possible dependant')] : []),
    ...(endpoints.length > 0 ? [count(endpoints.length, 'endpoint')] : []),
    ...(tests.length > 0 ? [count(tests.length, 'test file')] : []),
  ].join(', ');
}

function describeDependant(dependant: Dependant, voice: Voice): string {
  const { item, step } = dependant;
  return `${describeItem(item, voice, step.line)} ${describeChain(dependant, voice)}`;
}

/** "calls remove → erase" */
export function describeChain({ step, next }: Dependant, { code }: Voice): string {
  const names = [...new Set([step.to, ...chainFrom(next)])].map(({ name }) => code(clip(name, 80)));
  if (names.length > LONGEST_CHAIN) names.splice(LONGEST_CHAIN - 2, names.length - LONGEST_CHAIN + 1, '…');
  return `${VERBS[step.relation]} ${names.join(' → ')}${step.byModel ? BY_MODEL : ''}`;
}

export function describeLimit(limit: Limit, { code, prose }: Voice): string {
  const some = (names: readonly string[]): string => someOf([...new Set(names)].map(code));
  switch (limit.kind) {
    case 'area':
      return `In area ${code(limit.area)}: ${prose(limit.problem)}`;
    case 'calls-not-read':
      return `Calls are not read in ${some(limit.files.map((file) => file.language))} (${count(limit.files.length, 'file')}), so callers there were not looked for.`;
    case 'not-parsed':
      return `${some(limit.files.map((file) => file.fromRoot))} could not be parsed, so declarations and calls there are unknown.`;
    case 'partly-parsed':
      return `Parts of ${some(limit.files.map((file) => file.fromRoot))} could not be parsed, so calls there may be missing.`;
    case 'outside':
      return `Code that is in no area, or that an ignore rule leaves out, names ${some(limit.names)}: ${some(limit.paths)}. Callers there were not looked for.`;
    case 'outside-not-read':
      return `${some(limit.paths)} could not be read, so callers there were not looked for.`;
    case 'reads-not-followed':
      return 'Who reads a file is not known. Code that has its whole name in a string is listed; a path that is put together is missed.';
    case 'bodies-not-searched':
      return 'Nothing is declared under exactly this name. Names, paths, summaries and tags are searched, but not the text of the code.';
  }
}
