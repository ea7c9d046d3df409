import * as vscode from 'vscode';
import { EDITOR_MODEL, EDITOR_MODEL_TOKENS } from '../../refresh/editor-model';
import { isObject, textOf } from '../../system/json';
import { groupDigits } from '../../system/text';
import type { Program } from '../../worker/programs';
import type { AgentCall } from '../../worker/quote';
import type { Engine } from '../engine/engine';
import { readSettings } from '../settings';
import { withoutIcons } from '../words';

/** What writes the summaries: one of the editor's models, or an agent program. */
export type Model = Program | { readonly title: string; readonly chat: vscode.LanguageModelChat };

const KEY = 'model';
const MODEL_NAME = '<model>';

export function toAgentCall(model: Model): AgentCall {
  return 'chat' in model
    ? { command: EDITOR_MODEL, env: { [EDITOR_MODEL_TOKENS]: String(model.chat.maxInputTokens) } }
    : { command: model.command, env: {} };
}

/** Which model the paid runs use. The user is asked once, and again when that model is gone. */
export class ModelChoice {
  constructor(
    private readonly engine: Engine,
    private readonly state: vscode.Memento,
  ) {}

  /** The model that was chosen, or else the program of the setting. Undefined if it is not there. */
  async current(cwd: string): Promise<Model | undefined> {
    const stored = this.state.get(KEY);
    // Of a choice and the setting, the later one counts.
    if (!isObject(stored) || stored.setting !== readSettings().agentCommand) return this.configured(cwd);
    const [title, command] = [textOf(stored.title), textOf(stored.command)];
    if (command)
      return 'name' in (await this.engine.commands.call('readProgram', { command, cwd }))
        ? { title, command }
        : undefined;
    const [chat] = await selectChats({ vendor: textOf(stored.vendor), id: textOf(stored.id) });
    return chat && { title: chat.name, chat };
  }

  /** All that are really there. VS Code lists its own only in answer to something that the user did. */
  async available(cwd: string): Promise<Model[]> {
    const [configured, chats, programs] = await Promise.all([
      this.configured(cwd),
      selectChats({}),
      this.engine.commands.call('readPrograms', undefined),
    ]);
    return [
      ...(configured ? [configured] : []),
      ...chats.map((chat) => ({ title: chat.name, chat })),
      ...programs,
    ];
  }

  /** Asks which of these to use from now on. `why` says what became of the one before. */
  async choose(models: readonly Model[], why?: string): Promise<Model | undefined> {
    const items = models.map((model) => ({
      model,
      label: withoutIcons(model.title),
      iconPath: new vscode.ThemeIcon('chat' in model ? 'sparkle' : 'terminal'),
      description: withoutIcons(
        'chat' in model
          ? `in the editor (${model.chat.vendor}), reads ${groupDigits(model.chat.maxInputTokens)} tokens at once`
          : 'agent program',
      ),
    }));
    const picked = await vscode.window.showQuickPick(items, {
      title: 'Which model should write the summaries?',
      placeHolder: why ?? 'It gets the text of your files. "Choose model" changes it later.',
    });
    const model = picked && (await withModelName(picked.model));
    if (!model) return undefined;
    const what = 'chat' in model ? { vendor: model.chat.vendor, id: model.chat.id } : model;
    await this.state.update(KEY, { ...what, setting: readSettings().agentCommand });
    return model;
  }

  /** Why the program of the setting cannot be started, if it cannot. */
  async problemWithSetting(cwd: string): Promise<string | undefined> {
    const command = readSettings().agentCommand;
    const found = command && (await this.engine.commands.call('readProgram', { command, cwd }));
    return found && 'problem' in found ? found.problem : undefined;
  }

  private async configured(cwd: string): Promise<Program | undefined> {
    const command = readSettings().agentCommand;
    const found = command && (await this.engine.commands.call('readProgram', { command, cwd }));
    return found && 'name' in found ? { title: `your agent (${found.name})`, command } : undefined;
  }
}

/** Some editors that run our extension have no models, or no way to ask for them. */
async function selectChats(selector: vscode.LanguageModelChatSelector): Promise<vscode.LanguageModelChat[]> {
  try {
    return (await vscode.lm.selectChatModels(selector)).filter(({ maxInputTokens }) => maxInputTokens > 0);
  } catch {
    return [];
  }
}

async function withModelName(model: Model): Promise<Model | undefined> {
  if ('chat' in model || !model.command.includes(MODEL_NAME)) return model;
  const typed = await vscode.window.showInputBox({
    title: `Which of ${model.title}'s models?`,
    placeHolder: 'The name of one that you have downloaded',
    validateInput: (name) => (/^\w[\w.:/-]*$/.test(name.trim()) ? undefined : "That is not a model's name."),
  });
  const name = typed?.trim();
  return name
    ? { title: `${model.title} (${name})`, command: model.command.replace(MODEL_NAME, name) }
    : undefined;
}
