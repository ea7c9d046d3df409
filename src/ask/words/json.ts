import type { JsonObject } from '../../system/json';
import type { Answer } from '../answer';
import { chainFrom, type Dependant } from '../impact';
import type { Item } from '../model';
import { type Details, type Neighbour, NEIGHBOUR_LISTS } from '../show';
import { describeLimit } from './text';
import { PLAIN_VOICE } from './voice';

/** An answer in the shape that scripts rely on. */
export function answerJson(answer: Answer): JsonObject {
  return {
    schema: 1,
    ...bodyJson(answer),
    limits: answer.limits.map((limit) => describeLimit(limit, PLAIN_VOICE)),
  };
}

function bodyJson(answer: Answer): JsonObject {
  switch (answer.kind) {
    case 'found':
      return { total: answer.total, isWhole: answer.isWhole, results: answer.items.map(itemJson) };
    case 'details':
      return { match: 'one', results: [detailsJson(answer.details)] };
    case 'reach': {
      const { dependants, endpoints, tests, leads, possibleEndpoints, possibleTests, goesOn } = answer.reach;
      return {
        match: 'one',
        target: itemJson(answer.item),
        results: dependants.map(dependantJson),
        endpoints: endpoints.map(({ item }) => referenceJson(item)),
        tests: tests.map(referenceJson),
        possible: leads.map(({ from, line, to }) => ({ ...referenceJson(from), line, mayUse: to.name })),
        possibleEndpoints: possibleEndpoints.map(referenceJson),
        possibleTests: possibleTests.map(referenceJson),
        goesOn,
      };
    }
    case 'miss': {
      const items = answer.candidates.map(itemJson);
      return answer.match === 'ambiguous'
        ? { match: 'ambiguous', results: items }
        : { match: 'unknown', results: [], nearest: items };
    }
  }
}

function referenceJson({ id, name, file }: Item): JsonObject {
  return { area: file.area, id, name, path: file.path || null };
}

function itemJson(item: Item): JsonObject {
  const { kind, lines, signature, summary, trust, file } = item;
  return {
    ...referenceJson(item),
    ...(item.graphName && { graphName: item.graphName }),
    kind,
    lineRange: lines ?? null,
    signature: signature || null,
    summary: summary || null,
    trust,
    layer: file.layer || null,
  };
}

function detailsJson(details: Details): JsonObject {
  const lists = NEIGHBOUR_LISTS.map((list): [string, unknown] => [list, details[list].map(neighbourJson)]);
  return { ...itemJson(details.item), ...Object.fromEntries(lists) };
}

function neighbourJson({ item, line, moreLines = [], through, byModel }: Neighbour): JsonObject {
  return {
    ...referenceJson(item),
    line: line ?? item.lines?.[0] ?? null,
    ...(moreLines.length > 0 && { moreLines }),
    trust: item.trust,
    ...(through && { through: through.name }),
    ...(byModel && { byModel }),
  };
}

function dependantJson(dependant: Dependant): JsonObject {
  const { item, distance, step } = dependant;
  return {
    ...itemJson(item),
    distance,
    relation: step.relation,
    chain: chainFrom(dependant).map(({ name }) => name),
    ...(step.byModel && { byModel: true }),
  };
}
