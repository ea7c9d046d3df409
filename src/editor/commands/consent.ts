import * as vscode from 'vscode';
import type { Area } from '../../area/area';
import type { Request } from '../../refresh/start';
import type { Cost } from '../../report/types';
import type { Engine } from '../engine/engine';
import { type Model, type ModelChoice, toAgentCall } from '../models/choice';
import { openSetting } from '../settings';
import { ask } from './dialogs';

const OTHER_MODEL = 'Use another model…';
const OPEN_SETTING = 'Open setting';
const HOW_TO_GET_ONE =
  'To get one, sign in to a chat extension such as GitHub Copilot, install Claude Code, Codex, Gemini CLI or Ollama, or name any other program in the setting uaDrift.agentCommand.';

/** What the user can say yes to, with one model. */
export interface Offer {
  readonly question: string;
  readonly lines: readonly string[];
  take(): Promise<void>;
}

/** What a run with the chosen model will quote. */
export type Price = (area: Area, request: Request) => Promise<Cost>;

/** Work that spends tokens. */
export interface Purchase {
  /** The button that says yes. */
  readonly verb: string;
  /** The folder that a program's relative path starts from. */
  readonly cwd: string;
  /** Undefined if there is nothing to ask about. */
  offer(model: Model, price: Price): Promise<Offer | undefined>;
  /** What is offered to a user who has no model. */
  readonly freeWay?: { readonly title: string; readonly outcome: string; take(): Promise<void> };
}

/** Gets the user's yes to a cost, and the model to spend it on. Nothing that spends tokens starts without it. */
export class Consent {
  constructor(
    private readonly engine: Engine,
    private readonly choice: ModelChoice,
  ) {}

  /** Asks, and after a yes does the work. The cost depends on the model, so another one gets a new offer. */
  async confirm(purchase: Purchase): Promise<void> {
    const { verb, cwd } = purchase;
    let model = (await this.choice.current(cwd)) ?? (await this.choose(purchase));
    while (model) {
      const offer = await this.makeOffer(purchase, model);
      if (!offer) return;
      const warning = `This sends the files to ${model.title}, and spends model tokens.`;
      const answer = await ask(offer.question, [...offer.lines, '', warning], verb, OTHER_MODEL);
      if (answer === verb) return offer.take();
      if (answer !== OTHER_MODEL) return;
      model = (await this.choose(purchase)) ?? model;
    }
  }

  /** Asks which model to use. With none to choose from, says how to get one. */
  async choose({ cwd, freeWay }: Pick<Purchase, 'cwd' | 'freeWay'>): Promise<Model | undefined> {
    const models = await this.choice.available(cwd);
    const problem = await this.choice.problemWithSetting(cwd);
    if (models.length > 0) return this.choice.choose(models, problem);
    const answer = await ask(
      'There is no model to write summaries with.',
      [
        problem ?? 'The editor has none, and no agent program is on PATH.',
        HOW_TO_GET_ONE,
        ...(freeWay ? ['', freeWay.outcome] : []),
      ],
      ...(freeWay ? [freeWay.title] : []),
      OPEN_SETTING,
    );
    if (answer === OPEN_SETTING) await openSetting('agentCommand');
    else if (answer) await freeWay?.take();
    return undefined;
  }

  /** A first build's price takes a parse of every file, so the wait must be plain to see. */
  private makeOffer(purchase: Purchase, model: Model): Thenable<Offer | undefined> {
    const agent = toAgentCall(model);
    const price: Price = (area, request) => this.engine.commands.call('quoteRun', { area, request, agent });
    return vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: 'Working out the cost' },
      () => purchase.offer(model, price),
    );
  }
}
