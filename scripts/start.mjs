// `npm start`: shows the product on a sample monorepo.
import { spawnSync } from 'node:child_process';
import { buildProject, CLI, ROOT } from './project.mjs';
import { createSample } from './sample.mjs';

buildProject();
const sample = createSample();
console.log(`A sample monorepo, with graphs and with commits made after them, is in ${sample}\n`);
if (spawnSync(process.execPath, [CLI, 'check'], { cwd: sample, stdio: 'inherit' }).status !== 0)
  process.exit(1);
console.log(`\nTo run such commands, go there first:\n  cd "${sample}"\n`);

const { default: spawn } = await import('cross-spawn');
const editor = spawn.sync('code', ['--new-window', `--extensionDevelopmentPath=${ROOT}`, sample], {
  stdio: 'inherit',
});
if (editor.status === 0) {
  console.log('VS Code is opening the sample. Trust the folder, then click Graph Drift in the activity bar.');
} else {
  console.log(
    [
      editor.error?.code === 'ENOENT' ? "VS Code's `code` command is not on PATH." : 'VS Code did not start.',
      'To see the sample with the extension, do one of these:',
      `  - Run: code --extensionDevelopmentPath="${ROOT}" "${sample}"`,
      '  - Open this project in VS Code, and press F5.',
      '  - Run `npm run package`, choose "Install from VSIX…" in your editor, and open the sample.',
    ].join('\n'),
  );
}
