import { UserError } from '../system/errors';
import { isObject, type JsonObject, textOf } from '../system/json';
import { answer, type Question } from './answer';
import type { Library, Scope } from './library';
import type { ToolName } from './tool-list';
import { renderPage, shortListsFirst } from './words/pages';
import { describeAnswer } from './words/text';
import { AGENT_VOICE } from './words/voice';

const MATCHES = 20;

/** Answers an agent, with one page of text. */
export async function runTool(
  library: Library,
  scope: Scope,
  tool: ToolName,
  input: unknown,
): Promise<string> {
  const given = isObject(input) ? input : {};
  const page = parseCount(given, 'page') ?? 1;
  const atlas = await library.read(scope.areas);
  if (tool === 'graph_status') {
    const { describeStatus } = await import('./words/status');
    return renderPage(await describeStatus(scope.areas, atlas, AGENT_VOICE), page, tool);
  }
  const found = await answer(atlas, parseQuestion(tool, given), scope.readings);
  const sections = describeAnswer(found, AGENT_VOICE);
  return renderPage(found.kind === 'details' ? shortListsFirst(sections) : sections, page, tool);
}

function parseQuestion(tool: ToolName, input: JsonObject): Question {
  if (tool === 'graph_find') return { ask: 'find', query: parseText(input, 'query'), limit: MATCHES };
  const target = parseText(input, 'target');
  return tool === 'graph_show'
    ? { ask: 'show', target }
    : { ask: 'impact', target, hops: parseCount(input, 'hops') };
}

function parseText(input: JsonObject, name: string): string {
  const text = textOf(input[name]).trim();
  if (text === '' || text.length > 1000)
    throw new UserError(`"${name}" must be a text of 1 to 1,000 characters.`);
  return text;
}

function parseCount(input: JsonObject, name: string): number | undefined {
  const value = input[name] ?? undefined;
  if (value === undefined || (typeof value === 'number' && Number.isInteger(value) && value > 0))
    return value;
  throw new UserError(`"${name}" must be a whole number from 1.`);
}
