import * as vscode from 'vscode';
import { isObject } from '../../system/json';
import { count, groupDigits } from '../../system/text';
import type { Callers } from '../../worker/ask/questions';
import type { Asker } from './asker';

/** Above each function, how many call it. Lines are those of the saved file, so an unsaved one has no lenses. */
export async function provideLenses(asker: Asker, document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
  if (document.isDirty) return [];
  const functions = await listCallers(asker, asker.toFile(document.uri));
  return functions.map(({ card, callers, possible }) => {
    const certain = callers > 0 ? count(callers, 'caller') : 'no known callers';
    const title = possible.length > 0 ? `${certain}, ${groupDigits(possible.length)} possible` : certain;
    const command = callers + possible.length > 0 ? 'uaDrift.showCallers' : '';
    const target = { file: card.file, name: card.name };
    return new vscode.CodeLens(asker.toLocation(card).range, { title, command, arguments: [target] });
  });
}

/** Opens a function's calls, the possible ones too, in the peek view. */
export async function showCallers(asker: Asker, target: unknown): Promise<void> {
  if (!isObject(target) || typeof target.file !== 'string') return;
  const found = (await listCallers(asker, target.file)).find(({ card }) => card.name === target.name);
  if (!found) return;
  const { uri, range } = asker.toLocation(found.card);
  const places = [...found.calls, ...found.possible].map((place) => {
    const { uri, range } = asker.toLocation(place);
    // The peek view previews only a few words around an empty range, so the range is the whole line.
    return new vscode.Location(uri, range.with({ end: range.start.translate(0, 200) }));
  });
  await vscode.commands.executeCommand('editor.action.showReferences', uri, range.start, places);
}

async function listCallers(asker: Asker, file: string): Promise<Callers[]> {
  return asker.worker.call('callersIn', { ...(await asker.workspace()), file });
}
