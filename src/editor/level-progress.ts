import * as vscode from 'vscode';
import { groupDigits } from '../system/text';
import type { Assessor } from './state/assessor';

/** Shows how far the levels are, once they take long enough to be waited for. */
export function showLevelProgress(assessor: Assessor): vscode.Disposable {
  let shown: { readonly bar: vscode.Progress<{ message: string }>; readonly end: () => void } | undefined;
  const subscription = assessor.onProgress((progress) => {
    if (!progress) {
      shown?.end();
      shown = undefined;
      return;
    }
    if (!shown) {
      const options = { location: vscode.ProgressLocation.Window, title: 'Judging changes' };
      void vscode.window.withProgress(options, (bar) => new Promise<void>((end) => (shown = { bar, end })));
    }
    shown?.bar.report({ message: `${groupDigits(progress.done)} of ${groupDigits(progress.total)}` });
  });
  return vscode.Disposable.from(subscription);
}
