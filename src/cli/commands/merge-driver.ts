import fs from 'node:fs';
import { areaAt } from '../../area/area';
import { mapSides, type Sides } from '../../graph/merge';
import { UserError } from '../../system/errors';
import { writeFile } from '../../system/files';
import { mergeDataFile, MERGED_FILES } from '../../update/merge-files';
import { EXIT, type ExitCode } from '../print/output';

/**
 * Git's merge driver: it leaves the result in place of our side. If it fails, git's own merge takes over.
 * @param file The data file's path from the repository's top, where git runs it.
 */
export function mergeDriver(sides: Sides<string>, file: string): ExitCode {
  const [, folder = '.', inner] = /^(?:(.*)\/)?\.(?:ua|understand-anything)\/(.+)$/s.exec(file) ?? [];
  const name = MERGED_FILES.find((saved) => saved === inner);
  if (!name) throw new UserError(`${file} is no data file of a graph.`);
  const contents = mapSides(sides, (side) => fs.readFileSync(side));
  writeFile(sides.ours, mergeDataFile(areaAt(process.cwd(), folder), name, contents));
  return EXIT.ok;
}
