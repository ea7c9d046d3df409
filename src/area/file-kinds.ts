import { posix } from 'node:path';

/** The values are those of the plugin's scan-result.json, which its later runs read back. */
export type FileCategory = 'code' | 'config' | 'docs' | 'infra' | 'data' | 'script' | 'markup';

/** Only the languages whose id is not simply the extension. */
const LANGUAGES = byExtension<string>([
  ['typescript', 'ts tsx'],
  ['javascript', 'js jsx mjs cjs'],
  ['python', 'py pyi'],
  ['rust', 'rs'],
  ['kotlin', 'kt kts'],
  ['scala', 'sc sbt'],
  ['csharp', 'cs'],
  ['ruby', 'rb rake'],
  ['c', 'h'],
  ['cpp', 'cc cxx hpp hxx'],
  ['shell', 'sh bash zsh'],
  ['powershell', 'ps1 psm1 psd1'],
  ['batch', 'bat cmd'],
  ['html', 'htm'],
  ['css', 'scss sass less'],
  ['markdown', 'md mdx rst'],
  ['yaml', 'yml'],
  ['xml', 'xsl xsd plist'],
  ['config', 'cfg ini env'],
  ['graphql', 'gql'],
  ['protobuf', 'proto'],
  ['csv', 'tsv'],
  ['terraform', 'tf tfvars'],
]);

const CATEGORIES = byExtension<FileCategory>([
  ['docs', 'md mdx rst txt text'],
  [
    'config',
    'yaml yml json jsonc toml xml xsl xsd plist cfg ini env properties csproj sln mod sum gradle sbt',
  ],
  ['infra', 'tf tfvars'],
  ['data', 'sql graphql gql proto prisma csv tsv'],
  ['script', 'sh bash zsh ps1 psm1 psd1 bat cmd'],
  ['markup', 'html htm css scss sass less'],
]);

const DOCKERFILE = /^Dockerfile(\.|$)/;
const MAKEFILE = /^(Makefile|makefile|GNUmakefile)$/;
const NAMED_AFTER_TOOL = /^(Jenkinsfile|Procfile|Vagrantfile)$/;
const INFRA_NAMES = [
  DOCKERFILE,
  MAKEFILE,
  NAMED_AFTER_TOOL,
  /^(\.dockerignore|\.gitlab-ci\.yml|compose\.ya?ml)$/,
  /^docker-compose\./,
  /\.k8s\.ya?ml$/i,
];
const INFRA_FOLDERS = /^(\.github\/workflows|\.circleci)\/|(^|\/)(k8s|kubernetes)\//;

const SOURCE_EXTENSIONS = new Set(
  `ts tsx mts cts js jsx mjs cjs vue svelte astro go dart py pyi rs java kt kts swift c h cpp cc cxx hpp hh hxx
  cs fs vb rb rake php scala sc groovy clj ex exs erl hs ml lua pl pm r jl m mm zig nim sol sh bash zsh ps1
  sql proto graphql gql tf`.split(/\s+/),
);

/** Whether people write files like this one in a programming language. */
export function isSource(path: string): boolean {
  return SOURCE_EXTENSIONS.has(extensionOf(path)) && !path.endsWith('.min.js');
}

/** `path` is relative to the area, with forward slashes. */
export function languageIdOf(path: string): string {
  const name = posix.basename(path);
  if (DOCKERFILE.test(name)) return 'dockerfile';
  if (MAKEFILE.test(name)) return 'makefile';
  if (NAMED_AFTER_TOOL.test(name)) return name.toLowerCase();
  const extension = extensionOf(name);
  return LANGUAGES.get(leadingWordOf(name)) ?? LANGUAGES.get(extension) ?? (extension || 'unknown');
}

/** `path` is relative to the area, with forward slashes. */
export function categoryOf(path: string): FileCategory {
  const name = posix.basename(path);
  if (INFRA_FOLDERS.test(path) || INFRA_NAMES.some((pattern) => pattern.test(name))) return 'infra';
  return CATEGORIES.get(extensionOf(name)) ?? CATEGORIES.get(leadingWordOf(name)) ?? 'code';
}

function extensionOf(name: string): string {
  return posix.extname(name).slice(1).toLowerCase();
}

/** A dotfile is named by what it starts with: `.env.local` is an `env` file. */
function leadingWordOf(name: string): string {
  return /^\.([a-z\d]+)/i.exec(name)?.[1]?.toLowerCase() ?? '';
}

function byExtension<Kind>(rows: [kind: Kind, extensions: string][]): Map<string, Kind> {
  return new Map(
    rows.flatMap(([kind, extensions]) =>
      extensions.split(' ').map((extension): [string, Kind] => [extension, kind]),
    ),
  );
}
