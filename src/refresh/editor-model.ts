// A model of the editor as a run's agent. Only an extension can reach one, so the editor starts the CLI
// with Node's message channel, and answers there each prompt that a program would get on stdin.
import { isObject } from '../system/json';

/** Stands in place of an agent's command. */
export const EDITOR_MODEL = 'editor-model';
/** The variable that tells the run how many tokens the model takes at once. */
export const EDITOR_MODEL_TOKENS = 'UA_DRIFT_EDITOR_MODEL_TOKENS';

/** From the run to the editor. Without a prompt, it takes back the question of that id. */
interface Question {
  readonly id: number;
  readonly prompt?: string;
}

/** From the editor to the run. */
export type Response = { readonly text: string } | { readonly problem: string };

const WINDOW_CLOSED = "the editor's window was closed or reloaded";

let lastId = 0;

/** The model's answer, or else the reason why there is none. */
export function askEditor(
  prompt: string,
  { timeoutMs, signal }: { readonly timeoutMs: number; readonly signal: AbortSignal },
): Promise<Buffer | string> {
  const id = ++lastId;
  const send = (question: Question): unknown => process.send?.(question, undefined, {}, () => undefined);
  if (!process.connected) return Promise.resolve(WINDOW_CLOSED);
  return new Promise((resolve) => {
    const end = (result: Buffer | string): void => {
      clearTimeout(timer);
      process.off('message', receive).off('disconnect', closed);
      signal.removeEventListener('abort', stopped);
      send({ id });
      resolve(result);
    };
    const receive = (message: unknown): void => {
      if (!isObject(message) || message.id !== id) return;
      end(typeof message.text === 'string' ? Buffer.from(message.text) : String(message.problem));
    };
    const closed = (): void => end(WINDOW_CLOSED);
    const stopped = (): void => end('the run was stopped');
    const late = `the model did not finish within ${Math.round(timeoutMs / 1000)} s`;
    const timer = setTimeout(() => end(late), timeoutMs);
    process.on('message', receive).on('disconnect', closed);
    signal.addEventListener('abort', stopped);
    send({ id, prompt });
  });
}
