import { type Holder, readHolders, withLock } from '../system/lock';
import { type Area, areaTitle } from './area';
import { hasStateFolder, makeStateFolder, stateFolder } from './state';

// A run is a command that may spend tokens. An area has one at a time, so that no order is paid twice.

/** In the state folder. */
const RUN_FOLDER = 'run';
/** Long enough to settle which of two runs that start at once goes first. */
const PATIENCE_MS = 1000;

/** The run that is under way, whichever window or terminal started it. */
export function readRun(area: Area): Holder | undefined {
  return hasStateFolder(area) ? readHolders(stateFolder(area, RUN_FOLDER))[0] : undefined;
}

export function asOnlyRun<T>(area: Area, run: () => Promise<T>): Promise<T> {
  return withLock(makeStateFolder(area, RUN_FOLDER), run, {
    patienceMs: PATIENCE_MS,
    refuse: ({ pid, here, startedAt }) =>
      `${areaTitle(area)} is already being refreshed, by process ${pid}${here ? '' : ' on another machine'}, since ` +
      `${new Date(startedAt).toTimeString().slice(0, 8)}. Wait for it, or stop it: its answers are kept.`,
  });
}
