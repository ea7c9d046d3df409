import { locateRoot } from '../../area/locate';
import { planUninstall, uninstall as uninstallHooks } from '../../setup/uninstall';
import { printHooksPlan } from '../print/hooks';
import { EXIT, type ExitCode } from '../print/output';

export interface UninstallFlags {
  readonly shared?: true;
  readonly dryRun?: true;
}

export async function uninstall({ shared, dryRun }: UninstallFlags): Promise<ExitCode> {
  const root = locateRoot(process.cwd());
  if (dryRun) printHooksPlan(await planUninstall(root, { shared }), 'Uninstalling would make these changes:');
  else printHooksPlan(await uninstallHooks(root, { shared }), 'Uninstalled:');
  return EXIT.ok;
}
