import * as vscode from 'vscode';
import { clip } from '../../ask/words/voice';
import { messageOf } from '../../system/errors';
import type { Card } from '../../worker/ask/questions';
import { Scheduler } from '../state/scheduler';
import { withoutIcons } from '../words';
import type { Asker } from './asker';

const ICONS: Readonly<Record<Card['role'], string>> = {
  file: 'symbol-file',
  callable: 'symbol-method',
  type: 'symbol-class',
  data: 'symbol-constant',
  endpoint: 'globe',
  other: 'symbol-misc',
};

const IMPACT = { iconPath: new vscode.ThemeIcon('type-hierarchy'), tooltip: 'Show impact' };

interface Choice extends vscode.QuickPickItem {
  readonly card?: Card;
}

/** "Find in graph": opens the code of what is picked. */
export async function findInGraph(asker: Asker): Promise<void> {
  const card = await pickFromGraph(asker, 'Find in graph');
  if (card) await asker.reveal(card);
}

/** A quick pick over all areas, which searches as the user types. */
export async function pickFromGraph(asker: Asker, title: string): Promise<Card | undefined> {
  const workspace = await asker.workspace();
  const pick = vscode.window.createQuickPick<Choice>();
  // The search ranks. This switch keeps VS Code from sorting again; it works, though 1.95 does not declare it.
  Object.assign(pick, { title, placeholder: 'A name, a path, or words of a summary', sortByLabel: false });

  const search = new Scheduler(async () => {
    const query = pick.value;
    pick.busy = true;
    const { cards, limits } = await asker.worker
      .call('findInGraph', { ...workspace, query })
      .catch((error: unknown) => ({ cards: [], limits: [messageOf(error)] }));
    if (query !== pick.value) return;
    const notes = limits.map((limit) => ({ label: `$(info) ${withoutIcons(limit)}`, alwaysShow: true }));
    pick.items = [...cards.map(toChoice), ...notes];
    pick.busy = false;
  });
  return new Promise((resolve) => {
    pick.onDidChangeValue(() => void search.now());
    pick.onDidTriggerItemButton(({ item }) => {
      pick.hide();
      void vscode.commands.executeCommand('uaDrift.showImpact', item.card);
    });
    pick.onDidAccept(() => {
      resolve(pick.selectedItems[0]?.card);
      pick.hide();
    });
    pick.onDidHide(() => {
      resolve(undefined);
      search.dispose();
      pick.dispose();
    });
    pick.show();
    // The first search builds the indexes while the user types.
    void search.now();
  });
}

function toChoice(card: Card): Choice {
  const summary = withoutIcons(clip(card.summary, 200));
  return {
    card,
    label: withoutIcons(clip(card.name, 120)),
    description: withoutIcons(card.label),
    ...(summary && { detail: card.trust === 'outdated' ? `$(warning) Outdated: ${summary}` : summary }),
    iconPath: new vscode.ThemeIcon(ICONS[card.role]),
    buttons: [IMPACT],
    alwaysShow: true,
  };
}
