import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import { diskCache, userCacheFolder } from '../cache';

/**
 * Runs a CommonJS bundle. Compiling it takes a third of a small check's time, so V8's compiled code is
 * kept for the next run. Node can do this by itself only from version 22.
 *
 * @param use Names what the run is for, since only the code that ran is kept. Without it, nothing is.
 */
export function runBundle(file: string, use: string | undefined): void {
  const source = fs.readFileSync(file, 'utf8');
  const slot = use
    ? diskCache(userCacheFolder(), process.version + process.arch).slot<Buffer>(use)
    : undefined;
  // No build reads another's cache, and V8 refuses code for a source of another length.
  const key = path.basename(file);
  const cachedData = slot?.read(key);
  const script = new vm.Script(`(function (require, __dirname) {${source}\n})`, {
    filename: file,
    ...(cachedData && { cachedData }),
  });
  if (script.cachedDataRejected !== false)
    process.once('exit', () => slot?.write(key, script.createCachedData()));
  const main: unknown = script.runInThisContext();
  if (typeof main === 'function') Reflect.apply(main, undefined, [createRequire(file), path.dirname(file)]);
}
