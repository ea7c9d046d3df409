import * as vscode from 'vscode';
import { clip } from '../../ask/words/voice';
import { escapeMarkdown } from '../../system/text';
import { commandUri } from '../../worker/words';
import type { Asker } from './asker';

/** The summary of the symbol under the mouse. One that has none gets no hover. */
export async function provideHover(
  asker: Asker,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.Hover | undefined> {
  const range = document.getWordRangeAtPosition(position);
  const card = range && (await asker.symbolAt(document, position)).named;
  if (!card || card.trust === 'none') return undefined;

  const renew = commandUri('reanalyse', { area: card.areaDir, paths: [card.path], outdated: true });
  const foot = [
    card.trust === 'outdated'
      ? `$(warning) **Outdated:** the code has changed since this summary. [Renew](${renew})`
      : '$(graph) Graph summary',
    ...(card.layer ? [escapeMarkdown(clip(card.layer, 80))] : []),
    `[Show impact](${commandUri('showImpact', { target: card.target, name: card.name })})`,
  ];
  // A summary is a model's text, so it stands apart from the part whose links may run commands.
  const summary = new vscode.MarkdownString().appendText(clip(card.summary, 1000));
  const links = new vscode.MarkdownString(foot.join(' · '), true);
  links.isTrusted = { enabledCommands: ['uaDrift.reanalyse', 'uaDrift.showImpact'] };
  return new vscode.Hover([summary, links], range);
}
