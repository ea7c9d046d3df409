import * as vscode from 'vscode';
import type { Step } from '../../report/types';
import type { Way } from '../../worker/ways';
import { describePrice } from '../../worker/words';
import { withoutIcons } from '../words';

const STEP_ICONS: Record<Step, string> = {
  none: 'pass',
  repair: 'wrench',
  sync: 'zap',
  'sync-all': 'type-hierarchy',
  refresh: 'sparkle',
  build: 'add',
  rebuild: 'tools',
  plugin: 'terminal',
  'by-hand': 'info',
};

/** Asks how an area is to be refreshed. The first way is the advised one, so Enter takes that. */
export async function pickWay(title: string, ways: readonly Way[]): Promise<Way | undefined> {
  const items = ways.map((way, index) => ({
    way,
    label: way.title,
    iconPath: new vscode.ThemeIcon(STEP_ICONS[way.step]),
    description: [describePrice(way), index === 0 && way.step !== 'none' && 'recommended']
      .filter(Boolean)
      .join(' · '),
    detail: withoutIcons(way.outcome),
  }));
  return (await vscode.window.showQuickPick(items, { title, placeHolder: 'How should it be refreshed?' }))
    ?.way;
}
