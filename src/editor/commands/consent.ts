import type { Model, ModelChoice } from '../models/choice';
import { openSetting } from '../settings';
import { ask } from './dialogs';

const OTHER_MODEL = 'Use another model…';
const OPEN_SETTING = 'Open setting';
const HOW_TO_GET_ONE =
  'To get one, sign in to a chat extension such as GitHub Copilot, install Claude Code, Codex, Gemini CLI or Ollama, or name any other program in the setting uaDrift.agentCommand.';

/** A question about spending tokens. */
export interface Quote {
  readonly question: string;
  readonly lines: readonly string[];
  /** The button that says yes. */
  readonly verb: string;
  /** The folder that a program's relative path starts from. */
  readonly cwd: string;
  /** More buttons, with what each does instead. */
  readonly others?: Readonly<Record<string, () => Promise<void>>>;
  /** What is offered to a user who has no model. */
  readonly freeWay?: { readonly title: string; readonly outcome: string; take(): Promise<void> };
}

/** Gets the user's yes to a cost, and the model to spend it on. Nothing that spends tokens starts without it. */
export class Consent {
  constructor(private readonly choice: ModelChoice) {}

  /** The model, if the user agreed. */
  async confirm(quote: Quote): Promise<Model | undefined> {
    const { question, lines, verb, cwd, others = {} } = quote;
    let model = (await this.choice.current(cwd)) ?? (await this.choose(quote));
    while (model) {
      const warning = `This sends the files to ${model.title}, and spends model tokens.`;
      const answer = await ask(question, [...lines, '', warning], verb, ...Object.keys(others), OTHER_MODEL);
      if (answer === verb) return model;
      if (answer !== OTHER_MODEL) {
        await others[answer ?? '']?.();
        break;
      }
      model = (await this.choose(quote)) ?? model;
    }
    return undefined;
  }

  /** Asks which model to use. With none to choose from, says how to get one. */
  async choose({ cwd, freeWay }: Pick<Quote, 'cwd' | 'freeWay'>): Promise<Model | undefined> {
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
}
