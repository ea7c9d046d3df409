import assert from 'node:assert/strict';
import fs from 'node:fs';
import { MARKER } from '../../support/sample';
import { monorepo, NEW_FILE, STRUCTURAL } from '../support/fixtures';
import { eventually, type Tests } from '../support/suite';
import type { Workbench } from '../support/workbench';

export const RESTRICTED_TESTS: Tests<Workbench> = {
  async 'Restricted Mode shows drift by hash, runs no git and writes nothing, until the folder is trusted'(
    ui,
  ) {
    const repo = monorepo().write({ 'api/src/db.ts': STRUCTURAL, 'api/src/new.ts': NEW_FILE }).commit();
    // Git runs this program whenever it lists the files.
    const spy = repo.path('.git/spy.sh');
    fs.writeFileSync(spy, `#!/bin/sh\ntouch "${repo.path('.git/git-ran')}"\nexit 1\n`, { mode: 0o755 });
    repo.git('config', 'core.fsmonitor', spy);
    const listing = () => fs.readdirSync(repo.root, { recursive: true }).sort();
    const before = listing();

    await ui.open(repo.root);
    await ui.expectStatus('1 stale graph (partial)');
    await ui.openSidebar();
    await ui.row('db.ts').locator('.monaco-tl-twistie').click();
    await ui.row('3 nodes').waitFor();
    await ui.pressOnRow('db.ts', "Compare with graph's version");
    await ui
      .notification('the workspace is not trusted')
      .getByRole('button', { name: 'Manage Workspace Trust' })
      .waitFor();
    await ui.row('Workspace not trusted').waitFor();
    await ui.pressOnRow('api', 'Show drift report');
    await ui.report.getByText('judged coarsely: the workspace is not trusted').waitFor();
    assert.doesNotMatch(await ui.report.locator('body').innerText(), /not in git|\bdiff\b/);
    repo.write({ 'web/src/db.ts': STRUCTURAL });
    await ui.expectStatus('2 stale graphs (partial)');
    assert.deepEqual(listing(), before);

    await ui.report.getByRole('link', { name: 'Manage Workspace Trust' }).click();
    await ui.page
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click();
    await ui.expectStatus('2 stale graphs');
    await eventually(() => assert.ok(repo.exists(`api/${MARKER}`) && repo.exists('.git/git-ran')));
  },
};
