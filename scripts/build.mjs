// `npm run build`, and what npm runs before it packs the project or installs it from a git URL.
import fs from 'node:fs';
import path from 'node:path';
import { buildProject, ROOT } from './project.mjs';

/**
 * `npm install --global <git URL>` replaces the package's folder with a link to a temporary clone, and
 * later deletes that clone. With the folder back in place, npm unpacks the package where it stays.
 */
function restoreGlobalFolder() {
  const { _PACOTE_NO_PREPARE_: inGitInstall, npm_config_global_prefix: prefix } = process.env;
  if (!inGitInstall || !prefix) return;
  const folder = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'ua-drift');
  const isLink = fs.existsSync(folder) && fs.lstatSync(folder).isSymbolicLink();
  if (!isLink || fs.realpathSync(folder) !== ROOT) return;
  fs.unlinkSync(folder);
  fs.mkdirSync(folder);
}

buildProject();
restoreGlobalFolder();
