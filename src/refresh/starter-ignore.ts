import path from 'node:path';
import { type Area, IGNORE_FILE } from '../area/area';
import { languageIdOf } from '../area/file-kinds';
import { filesInScope } from '../area/scope/listing';
import { WorkTree } from '../area/tree/work-tree';
import { folderBelow, readStats, writeFile } from '../system/files';
import { frameworksIn, isManifest } from '../facts/project';
import { nothingInScope } from './work';

/** By framework or language: what it generates, beyond what every graph leaves out. */
const GENERATED: Record<string, string> = {
  Angular: '.angular/',
  Astro: '.astro/',
  Drizzle: '**/meta/*_snapshot.json',
  Expo: '.expo/',
  Flutter:
    '**/generated_plugin_registrant.* **/GeneratedPluginRegistrant.* Pods/ *.xcodeproj/ *.xcworkspace/ *.xcassets/',
  'Next.js': 'next-env.d.ts',
  Nuxt: '.nuxt/ .output/',
  SolidStart: '.output/ .vinxi/',
  SvelteKit: '.svelte-kit/',
  'TanStack Router': '.tanstack/ routeTree.gen.ts',
  'TanStack Start': '.output/ .vinxi/ .nitro/ .tanstack/',
  Terraform: '.terraform/ .terraform.lock.hcl',
  Vinxi: '.output/ .vinxi/',
  csharp: '*.Designer.cs *.g.cs',
  dart: '.dart_tool/ *.g.dart *.freezed.dart *.mocks.dart *.pb*.dart',
  go: 'go.sum *.pb.go *_gen.go zz_generated*.go',
  javascript: '*.gen.js *.snap .yarn/ bun.lockb',
  python: '*_pb2.py *_pb2_grpc.py *.egg-info/',
  typescript: '*.gen.ts *.snap *.tsbuildinfo .yarn/ bun.lockb',
};

const HEADER = `# What the knowledge graph leaves out, in .gitignore syntax. Dependencies, build output, lock
# files and common images are left out anyway. Every file that is not costs tokens.

# Generated code and assets
__generated__/
*.iml
*.webp
*.avif
*.otf
*.wasm`;

const FOOTER = `# To save more, take the # off:
# *.test.*
# *_test.*
# examples/
# fixtures/
`;

/**
 * Makes the data folder, with an ignore file unless the area has one. It goes into the data folder
 * because one in the area would itself be a file of the graph. Returns its path if it was written.
 */
export async function writeStarterIgnore(area: Area): Promise<string | undefined> {
  const files = await filesInScope(area);
  if (files.length === 0) throw nothingInScope(area);
  const target = path.join(folderBelow(area.dir, path.basename(area.dataDir), { create: true }), IGNORE_FILE);
  if (readStats(target) ?? readStats(path.join(area.dir, IGNORE_FILE))) return undefined;

  const tree = new WorkTree(area.dir);
  const readManifest = (file: string): string =>
    isManifest(file) ? (tree.read(file, 2 ** 20)?.toString() ?? '') : '';
  const found = new Set(
    files.flatMap((file) => [languageIdOf(file), ...frameworksIn({ path: file, text: readManifest(file) })]),
  );
  const listed = new Set<string>();
  const sections = Object.entries(GENERATED)
    .filter(([name]) => found.has(name))
    .map(([name, patterns]) => [
      `# ${name}`,
      ...patterns.split(' ').filter((it) => listed.size < listed.add(it).size),
    ])
    .filter((lines) => lines.length > 1);
  writeFile(target, [HEADER, ...sections.map((lines) => lines.join('\n')), FOOTER].join('\n\n'));
  return target;
}
