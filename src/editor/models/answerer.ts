import type { ChildProcess } from 'node:child_process';
import * as vscode from 'vscode';
import type { Response } from '../../refresh/editor-model';
import { codeOf, messageOf } from '../../system/errors';
import { isObject } from '../../system/json';

/** Why a model of the editor gave no answer. */
export interface Trouble {
  readonly kind: 'consent' | 'quota' | 'gone' | 'refusal' | 'error';
  readonly message: string;
}

const JUSTIFICATION = 'Graph Drift sends it the files whose summaries you asked for.';
/** After one of these, asking again would only fail again, or bring back a dialog. */
const LASTING: readonly Trouble['kind'][] = ['consent', 'quota', 'gone'];
/** Copilot tells of a limit by an error's name, where the API has a code for it. */
const LIMIT_NAMES = ['ChatQuotaExceeded', 'ChatRateLimited'];
const MAX_QUOTED = 200;
/** A model that never ends must not fill the extension host. The run refuses far shorter answers. */
const MAX_ANSWER_LENGTH = 20_000_000;

/** Answers a run's prompts with one of the editor's models, for as long as the run lasts. */
export class Answerer {
  /** The trouble that ended the answers, if one did. */
  lasting: Trouble | undefined;
  private readonly open = new Map<number, vscode.CancellationTokenSource>();

  constructor(
    private readonly chat: vscode.LanguageModelChat,
    run: ChildProcess,
  ) {
    run.on('message', (question: unknown) => {
      if (!isObject(question) || typeof question.id !== 'number') return;
      const { id, prompt } = question;
      if (typeof prompt !== 'string') return this.open.get(id)?.cancel();
      // The run may have ended meanwhile, and then nobody needs to hear of it.
      void this.answer(id, prompt).then((response) => run.send({ id, ...response }, () => undefined));
    });
    run.on('exit', () => this.open.forEach((request) => request.cancel()));
  }

  private async answer(id: number, prompt: string): Promise<Response> {
    if (this.lasting) return { problem: this.lasting.message };
    const request = new vscode.CancellationTokenSource();
    this.open.set(id, request);
    const outcome = await this.ask(prompt, request.token);
    this.open.delete(id);
    request.dispose();
    if (typeof outcome === 'string') return { text: outcome };
    if (LASTING.includes(outcome.kind)) this.lasting ??= outcome;
    return { problem: outcome.message };
  }

  private async ask(prompt: string, token: vscode.CancellationToken): Promise<string | Trouble> {
    const { chat } = this;
    let text = '';
    try {
      const messages = [vscode.LanguageModelChatMessage.User(prompt)];
      const response = await chat.sendRequest(messages, { justification: JUSTIFICATION }, token);
      // Any error can also come here, a missing consent and a spent quota too.
      for await (const part of response.text) {
        text += part;
        if (text.length > MAX_ANSWER_LENGTH) return { kind: 'error', message: `${chat.name} does not end` };
      }
    } catch (error) {
      return findTrouble(chat.name, error, text !== '');
    }
    if (text.includes('{') || text.trim() === '') return text;
    return { kind: 'refusal', message: `${chat.name} declined to answer (${quote(text)})` };
  }
}

function findTrouble(model: string, error: unknown, midAnswer: boolean): Trouble {
  const code = codeOf(error);
  const said = quote(messageOf(error));
  if (code === 'NoPermissions')
    return { kind: 'consent', message: `Graph Drift is not allowed to use ${model}` };
  if (code === 'NotFound') return { kind: 'gone', message: `${model} is no longer there` };
  if (code === 'Blocked' || (error instanceof Error && LIMIT_NAMES.includes(error.name)))
    return { kind: 'quota', message: `${model} has reached its quota or its rate limit (${said})` };
  return { kind: 'error', message: `${model} ${midAnswer ? 'broke off in mid-answer' : 'failed'} (${said})` };
}

function quote(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED)}…` : line;
}
