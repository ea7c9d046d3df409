// Stands in for an agent with the plugin: `agent.js <behaviour> [prompt]`. No model is involved.
import { setTimeout as sleep } from 'node:timers/promises';
import { buildGraph, entryFor, filesOf } from '../../support/graph';
import { Repo } from '../../support/repo';

const [behaviour, prompt = ''] = process.argv.slice(2);
const repo = new Repo(process.cwd());
const area = prompt.split(' ')[1];

const BEHAVIOURS: Record<string, () => unknown> = {
  /** As the plugin should: analyses every file. It waits for as long as the test keeps `.git/hold`. */
  async thorough() {
    repo.write({ '.git/prompt': prompt });
    while (repo.exists('.git/hold')) await sleep(100);
    buildGraph(repo, area);
  },

  /** Gets half of the graph written, and stays until it is killed. */
  async stuck() {
    const graph = `${area}/.ua/knowledge-graph.json`;
    repo.write({ [graph]: repo.read(graph).slice(0, 2000) });
    console.log('Writing the graph');
    await sleep(600_000);
  },

  /** As the plugin may: fingerprints every file, and analyses none. */
  careless() {
    repo.editJson(`${area}/.ua/fingerprints.json`, (store) => {
      for (const file of filesOf(repo, area))
        store.files[file] = entryFor(file, repo.read(`${area}/${file}`));
      store.gitCommitHash = repo.head();
    });
    repo.editJson(`${area}/.ua/meta.json`, (meta) => (meta.gitCommitHash = repo.head()));
  },
};

void BEHAVIOURS[behaviour]();
