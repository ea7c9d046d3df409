import { posix } from 'node:path';
import { languageIdOf } from '../../area/file-kinds';
import { folderOf } from '../../system/paths';
import type { Source } from '../source';
import { type AreaFiles, firstFound, foldersAround, joinPath } from './area-files';

/** How the languages without an outline name another file. */
const INCLUDES = new Map([
  ['css', /@(?:import|use|forward)\s+(?:url\()?["']([^"'\n]+)["']/g],
  ['html', /<(?:script|link)\b[^<>]{0,300}?\b(?:src|href)=["']\/?([^"'\n]+)["']/g],
  ['shell', /^[ \t]*(?:source|\.)[ \t]+"?((?:\$\([^()\n]*\)\/|\$\{?\w+\}?\/)?[\w./-]+)/gm],
  ['protobuf', /^import[ \t]+(?:public[ \t]+)?"([^"\n]+)"/gm],
  ['makefile', /^-?include[ \t]+(\S+)/gm],
]);

/** The names that a file includes; undefined if its language has no pattern here. */
export function findIncludes(source: Source): string[] | undefined {
  const pattern = INCLUDES.get(languageIdOf(source.path));
  return pattern && [...source.text.matchAll(pattern)].map(([, name = '']) => name);
}

/** A path from the including file, else from a folder above it, else from some folder on a search path. */
export function resolveInclude(files: AreaFiles, written: string, from: string): readonly string[] {
  // A script starts a path with its own folder, as in `$(dirname "$0")/lib.sh`.
  const name = written.replace(/^(\$\([^()]*\)|\$\{?\w+\}?)\//, '');
  const extension = posix.extname(from);
  const partial = joinPath(posix.dirname(name), `_${posix.basename(name)}${extension}`);
  const spellings = [name, name + extension, partial];
  const relative = name.startsWith('.');
  const bases = relative
    ? [folderOf(from)]
    : foldersAround(from).flatMap((folder) => [folder, joinPath(folder, 'lib')]);
  const found = files.first(bases.flatMap((base) => spellings.map((spelling) => joinPath(base, spelling))));
  // A bare word, as in Ruby's `require 'json'`, is more likely a library than some file of that name.
  if (found.length > 0 || relative || !/[./]/.test(name)) return found;
  return firstFound(spellings, (spelling) => files.endingIn(spelling));
}
