import os from 'node:os';
import path from 'node:path';
import { PROJECT, programPath } from './paths';

/** The command line of the stand-in agent. */
export const standIn = (behaviour: string) => `"${process.execPath}" "${programPath('agent')}" ${behaviour}`;

/** The command line of the stand-in that answers the pipeline's orders, and logs each in a folder. */
export const pipelineAgent = (logs: string, manner = '') =>
  `"${process.execPath}" "${path.join(PROJECT, 'test/refresh/agent.mjs')}" "${logs}" ${manner}`;

/** An editor that stays off the network, shows nothing unasked, and can start no real agent. */
export const quietSettings = () => ({
  'uaDrift.pluginCommand': standIn('thorough'),
  'uaDrift.agentCommand': pipelineAgent(os.tmpdir()),
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'terminal.integrated.enablePersistentSessions': false,
  // Only without it is a terminal's text in the page.
  'terminal.integrated.gpuAcceleration': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  // Its semantic server would take more time than all else.
  'typescript.tsserver.useSyntaxServer': 'always',
  'workbench.enableExperiments': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
});
