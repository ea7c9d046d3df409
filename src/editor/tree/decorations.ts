import * as vscode from 'vscode';
import type { AssessedChange } from '../../report/types';

/** A scheme of our own keeps these marks out of the Explorer, and the Explorer's out of our tree. */
const SCHEME = 'ua-drift-row';

/** The address of a file's row. Its path picks the icon, and its query the marks, which thus never go stale. */
export function decoratedUri(file: string, change: AssessedChange | undefined): vscode.Uri {
  const marks = [change?.level === 'COSMETIC' && 'cosmetic', change?.committed === false && 'uncommitted'];
  return vscode.Uri.from({ scheme: SCHEME, path: `/${file}`, query: marks.filter(Boolean).join() });
}

export const ROW_DECORATIONS: vscode.FileDecorationProvider = {
  provideFileDecoration({ scheme, query }) {
    if (scheme !== SCHEME || query === '') return undefined;
    const marks = query.split(',');
    return new vscode.FileDecoration(
      marks.includes('uncommitted') ? '●' : undefined,
      marks.join(', '),
      marks.includes('cosmetic') ? new vscode.ThemeColor('list.deemphasizedForeground') : undefined,
    );
  },
};
