// The suite that runs inside the extension host.
import fs from 'node:fs';
import { runAll } from '../support/suite';
import { COMMAND_TESTS } from './commands';
import { Editor } from './editor';
import { TREE_TESTS } from './tree';
import { TRIGGER_TESTS } from './triggers';

export async function run() {
  const { UA_DRIFT_TEST_FILTER = '', UA_DRIFT_TEST_PASSED = '' } = process.env;
  const editor = await Editor.start();
  const tests = { ...TRIGGER_TESTS, ...TREE_TESTS, ...COMMAND_TESTS };
  const passed = await runAll(tests, UA_DRIFT_TEST_FILTER, (test) =>
    test(editor).finally(() => editor.reset()),
  );
  if (!passed) throw new Error('A test failed.');
  fs.writeFileSync(UA_DRIFT_TEST_PASSED, '');
}
