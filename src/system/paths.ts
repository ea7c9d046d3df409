import path from 'node:path';

/** `target` relative to `folder`, with `/`: '' for the folder itself, undefined if outside it. */
export function relativeWithin(folder: string, target: string): string | undefined {
  const relative = path.relative(folder, target);
  const outside = relative === '..' || relative.startsWith(`..${path.sep}`) || path.isAbsolute(relative);
  return outside ? undefined : relative.split(path.sep).join('/');
}

const NEEDS_CLEANING = /[\\\0]|(^|\/)\.{0,2}(\/|$)|^[a-z]:/i;

/** A path from a data file, in its plain form. Undefined if it is empty or leaves the area. */
export function cleanPath(written: string): string | undefined {
  if (!NEEDS_CLEANING.test(written)) return written;
  const cleaned = path.posix.normalize(written.replaceAll('\\', '/'));
  return /^(\/|[a-z]:\/|\.\.?(\/|$))|\0/i.test(cleaned) ? undefined : cleaned.replace(/\/$/, '');
}

/** Equal for two spellings of one accented name. macOS and git do not agree on which to use. */
export function pathKey(file: string): string {
  return /[\u0080-\uffff]/.test(file) ? file.normalize('NFC') : file;
}

/** The first folder of a relative path; '' at the top. */
export function topFolderOf(file: string): string {
  return file.slice(0, Math.max(0, file.indexOf('/')));
}

/** The folder of a relative path; '' at the top. */
export function folderOf(file: string): string {
  return file.slice(0, Math.max(0, file.lastIndexOf('/')));
}
