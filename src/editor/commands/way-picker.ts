import * as vscode from 'vscode';
import { describeTokens } from '../../report/wording';
import type { Way, WayId } from '../../worker/ways';
import { withoutIcons } from '../words';

const ICONS: Record<WayId, string> = {
  nothing: 'pass',
  repair: 'wrench',
  sync: 'zap',
  model: 'sparkle',
  plugin: 'terminal',
  rebuild: 'tools',
};

/** Asks how an area is to be refreshed. The first way is the advised one, so Enter takes that. */
export async function pickWay(title: string, ways: readonly Way[]): Promise<Way | undefined> {
  const items = ways.map((way) => ({
    way,
    label: way.title,
    iconPath: new vscode.ThemeIcon(ICONS[way.id]),
    description: [describePrice(way), way.advised && way.id !== 'nothing' && 'recommended']
      .filter(Boolean)
      .join(' · '),
    detail: withoutIcons(way.outcome),
  }));
  return (await vscode.window.showQuickPick(items, { title, placeHolder: 'How should it be refreshed?' }))
    ?.way;
}

function describePrice({ id, cost }: Way): string {
  if (id === 'nothing') return '';
  return cost ? `about ${describeTokens(cost.inputTokens)} tokens` : 'free';
}
