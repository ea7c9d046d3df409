import type { ToolName } from '../../ask/tool-list';
import type { PageFrame } from '../report-page/html';
import type { Changes, Position, Workspace } from './questions';

// Every window starts this worker, and few ask anything: the code that answers loads on the first question.
const load = (): Promise<typeof import('./questions')> => import('./questions');

export const ASK_OPERATIONS = {
  runTool: async (input: Workspace & { tool: ToolName; input: unknown }) => (await load()).answerTool(input),
  findInGraph: async (input: Workspace & { query: string }) => (await load()).findMatches(input),
  symbolAt: async (input: Workspace & Position) => (await load()).findSymbol(input),
  callersIn: async (input: Workspace & { file: string }) => (await load()).listCallers(input),
  changesPicture: async (input: Workspace & Changes) => (await load()).drawChanges(input),
  impactPage: async (input: Workspace & PageFrame & { target: string }) => (await load()).drawImpact(input),
};
