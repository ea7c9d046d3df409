import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';

it('sets only flags that V8 knows, and undoes them before the compiled code is cached', () => {
  const { outputFiles } = buildSync({
    stdin: {
      resolveDir: path.join(import.meta.dirname, '../../src/system/runtime'),
      contents: `import { cachedDataVersionTag } from 'node:v8';
        import * as tuning from './v8-tuning';
        const before = cachedDataVersionTag();
        const report = () => console.log(cachedDataVersionTag() === before ? 'defaults' : 'tuned');
        const tune = () => [tuning.optimiseSparingly(), tuning.stopOptimisingWasm(), tuning.collectGarbageEarly()];
        process.on('exit', report);
        tune();
        report();
        tuning.allowV8Tuning();
        tune();
        report();`,
    },
    bundle: true,
    platform: 'node',
    write: false,
  });
  const { stdout, stderr } = spawnSync(process.execPath, { input: outputFiles[0].text, encoding: 'utf8' });
  expect({ stdout, stderr }).toEqual({ stdout: 'defaults\ntuned\ndefaults\n', stderr: '' });
});
