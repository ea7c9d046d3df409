// The suite that runs inside the extension host.
import fs from 'node:fs';
import { runAll, select } from '../support/suite';
import { ASK_TESTS } from './ask';
import { COMMAND_TESTS } from './commands';
import { Editor } from './editor';
import { LOST_EVENT_TESTS } from './lost-events';
import { RECOVERY_TESTS } from './recovery';
import { TREE_TESTS } from './tree';
import { TRIGGER_TESTS } from './triggers';

const GROUPS = {
  ask: ASK_TESTS,
  triggers: TRIGGER_TESTS,
  'lost events': LOST_EVENT_TESTS,
  tree: TREE_TESTS,
  commands: COMMAND_TESTS,
  recovery: RECOVERY_TESTS,
};

export async function run() {
  const { UA_DRIFT_TEST_FILTER = '', UA_DRIFT_TEST_PASSED = '' } = process.env;
  const editor = await Editor.start();
  const tests = select(GROUPS, UA_DRIFT_TEST_FILTER);
  if (Object.keys(tests).length === 0) {
    console.log(`  ✗ No test's name holds "${UA_DRIFT_TEST_FILTER}".`);
    return;
  }
  const passed = await runAll(tests, (test, name) => {
    // The beat would cover for an event that failed to arrive.
    if (name.startsWith('triggers:')) editor.mute('confirm');
    return test(editor).finally(() => editor.reset());
  });
  if (!passed) throw new Error('A test failed.');
  fs.writeFileSync(UA_DRIFT_TEST_PASSED, '');
}
