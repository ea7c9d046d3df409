import { findRoot } from '../../area/find';
import { install as installHooks, type InstallOptions, planInstall } from '../../hooks/install';
import { UserError } from '../../system/errors';
import { sentenceList } from '../../system/text';
import { ask, canAsk } from '../confirm';
import { printHooksPlan } from '../print/hooks';
import { EXIT, type ExitCode } from '../print/output';

export interface InstallFlags {
  readonly shared?: true;
  readonly claude: boolean;
  readonly afterTool?: true;
  readonly depth?: number;
  readonly dryRun?: true;
  readonly yes?: true;
}

export async function install(flags: InstallFlags, unshared: 'local' | 'teammate'): Promise<ExitCode> {
  const root = findRoot(process.cwd());
  const { claude, afterTool, depth } = flags;
  const options: InstallOptions = { mode: flags.shared ? 'shared' : unshared, claude, afterTool, depth };
  const plan = await planInstall(root, options);
  const replaces = `replaces the team's own ${sentenceList(plan.replaces)}`;

  if (flags.dryRun) {
    const notes = [...(plan.replaces.length > 0 ? [`It ${replaces}, and asks first.`] : []), ...plan.notes];
    printHooksPlan({ ...plan, notes }, 'Installing would make these changes:');
    return EXIT.ok;
  }
  if (plan.replaces.length > 0 && !flags.yes) {
    if (!canAsk()) throw new UserError(`Nothing was installed: this ${replaces}. Add --yes to agree.`);
    if (!(await ask(`This ${replaces}. Go on?`))) throw new UserError('Nothing was installed.');
  }
  const done = await installHooks(root, { ...options, replace: plan.replaces.length > 0 });
  const whole = done.manual.length === 0 && done.blocker === undefined;
  printHooksPlan(done, whole ? 'Installed:' : 'Installed in part:');
  return done.blocker === undefined ? EXIT.ok : EXIT.failed;
}
