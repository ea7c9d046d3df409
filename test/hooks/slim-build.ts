import fs from 'node:fs';
import path from 'node:path';
import { CLI, tempFolder } from '../support/repo';

let folder: string | undefined;

/** A file of a copy of the build without the grammars, which would make every install write 30 MB. */
export function slimFile(...segments: string[]) {
  if (!folder) {
    folder = tempFolder();
    fs.cpSync(path.dirname(CLI), folder, {
      recursive: true,
      filter: (file) => path.basename(file) !== 'grammars',
    });
  }
  return path.join(folder, ...segments);
}
