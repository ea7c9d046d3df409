// Registers a model that follows a script. `.git/model.json` in the workspace says in which manner it
// treats the prompts that name a file, and each call is a line of `.git/model-calls`.
const fs = require('node:fs');
const path = require('node:path');
const vscode = require('vscode');

const MAX_INPUT_TOKENS = 12_000;

const inGit = (name) => path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, '.git', name);
const countTokens = (text) => Math.ceil(text.length / 3);

/** One answer that fits every task. */
function answerTo(prompt) {
  const ids = [...new Set(prompt.match(/\b(file|function|class|config|document):[\w./:-]+/g))];
  return JSON.stringify({
    nodes: ids.map((id) => ({
      id,
      summary: `Scripted words on ${id}.`,
      tags: ['scripted'],
      complexity: 'simple',
    })),
    edges: [],
    layers: [{ name: 'All', description: 'A layer.', nodeIds: ids }],
    tour: [{ title: 'Start', description: 'A step.', nodeIds: ids.slice(0, 3) }],
  });
}

async function respond(_model, messages, _options, progress) {
  const prompt = messages.flatMap(({ content }) => content.map((part) => part.value)).join('');
  const files = [...prompt.matchAll(/text of "(.+?)"/g)].map(([, file]) => file);
  const { manner: wanted = 'good', only } = JSON.parse(fs.readFileSync(inGit('model.json'), 'utf8'));
  const manner = !only || files.includes(only) ? wanted : 'good';
  const note = (what) =>
    fs.appendFileSync(inGit('model-calls'), `${JSON.stringify({ manner: what, files })}\n`);
  const say = (text) => progress.report(new vscode.LanguageModelTextPart(text));
  if (countTokens(prompt) > MAX_INPUT_TOKENS) {
    note('too long');
    throw new Error('The prompt is too long.');
  }
  note(manner);
  switch (manner) {
    case 'no consent':
      throw vscode.LanguageModelError.NoPermissions('The user said no.');
    case 'quota':
      throw vscode.LanguageModelError.Blocked('No requests are left this month.');
    case 'refusal':
      return say('Sorry, I cannot help with that.');
    case 'breaks off':
      say(answerTo(prompt).slice(0, 40));
      await new Promise((resolve) => setTimeout(resolve, 300));
      throw new Error('The connection was lost.');
    case 'hangs':
      // VS Code 1.114 passes no cancellation on to a model that has begun.
      return new Promise(() => undefined);
    default:
      return say(answerTo(prompt));
  }
}

exports.activate = () => {
  const model = { id: 'one', name: 'Scripted One', family: 'scripted', version: '1', capabilities: {} };
  vscode.lm.registerLanguageModelChatProvider('scripted', {
    provideLanguageModelChatInformation: () => [
      { ...model, maxInputTokens: MAX_INPUT_TOKENS, maxOutputTokens: 4000 },
    ],
    provideLanguageModelChatResponse: respond,
    provideTokenCount: async (_model, text) => countTokens(String(text)),
  });
};
