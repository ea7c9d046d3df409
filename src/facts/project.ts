import { posix } from 'node:path';
import { languageIdOf } from '../area/file-kinds';
import { isObject, parseObject } from '../system/json';
import { compareText } from '../system/text';
import type { AreaFiles } from './imports/area-files';
import { moduleName } from './imports/go';
import { squeeze } from './outline/code';
import { isSideline } from './roles';
import { maskSecrets } from './secrets';
import type { Source } from './source';

export interface Project {
  readonly name: string;
  readonly languages: readonly string[];
  readonly frameworks: readonly string[];
  readonly description: string;
}

/** By the kind of manifest: a framework's name, and the dependency that shows it. */
const FRAMEWORKS: readonly [manifest: RegExp, frameworks: Record<string, string>][] = [
  [
    /^package\.json$/,
    {
      Angular: '@angular/core',
      Astro: 'astro',
      Drizzle: 'drizzle-orm',
      Electron: 'electron',
      Elysia: 'elysia',
      Expo: 'expo',
      Express: 'express',
      Fastify: 'fastify',
      Hono: 'hono',
      Jest: 'jest',
      Koa: 'koa',
      NestJS: '@nestjs/core',
      'Next.js': 'next',
      Nuxt: 'nuxt',
      Playwright: '@playwright/test',
      Prisma: 'prisma',
      React: 'react',
      'React Native': 'react-native',
      Solid: 'solid-js',
      SolidStart: '@solidjs/start',
      Svelte: 'svelte',
      SvelteKit: '@sveltejs/kit',
      'Tailwind CSS': 'tailwindcss',
      'TanStack Router': '@tanstack/react-router',
      'TanStack Start': '@tanstack/react-start',
      Vinxi: 'vinxi',
      Vite: 'vite',
      Vitest: 'vitest',
      Vue: 'vue',
      webpack: 'webpack',
    },
  ],
  [
    /^go\.mod$/,
    {
      chi: 'github.com/go-chi/chi',
      Cobra: 'github.com/spf13/cobra',
      Echo: 'github.com/labstack/echo',
      Fiber: 'github.com/gofiber/fiber',
      Gin: 'github.com/gin-gonic/gin',
      GORM: 'gorm.io/gorm',
      gRPC: 'google.golang.org/grpc',
    },
  ],
  [/^pubspec\.yaml$/, { Bloc: 'flutter_bloc', Flutter: 'flutter', Riverpod: 'flutter_riverpod' }],
  [
    /^(pyproject\.toml|requirements.*\.txt|setup\.py|Pipfile)$/,
    {
      Celery: 'celery',
      Django: 'django',
      FastAPI: 'fastapi',
      Flask: 'flask',
      pytest: 'pytest',
      SQLAlchemy: 'sqlalchemy',
    },
  ],
  [
    /^Cargo\.toml$/,
    { 'Actix Web': 'actix-web', Axum: 'axum', Rocket: 'rocket', Tauri: 'tauri', Tokio: 'tokio' },
  ],
  [
    /^(pom\.xml|build\.gradle(\.kts)?)$/,
    {
      Android: 'com.android',
      JUnit: 'junit',
      Ktor: 'io.ktor',
      Quarkus: 'io.quarkus',
      Spring: 'org.springframework',
    },
  ],
  [/^Gemfile$/, { Rails: 'rails', RSpec: 'rspec', Sinatra: 'sinatra' }],
  [/^composer\.json$/, { Laravel: 'laravel/framework', Symfony: 'symfony/framework-bundle' }],
];

const TOOLS: readonly [path: RegExp, name: string][] = [
  [/(^|\/)Dockerfile/, 'Docker'],
  [/(^|\/)(docker-)?compose\.ya?ml$/, 'Docker Compose'],
  [/^\.github\/workflows\//, 'GitHub Actions'],
  [/\.tf$/, 'Terraform'],
];

const MAX_DESCRIPTION = 300;
const MAX_MANIFEST_TEXT = 1000;

/** What the manifests and the README say about an area. */
export function describeProject(files: AreaFiles, folderName: string): Project {
  const goName = moduleName(files.get('go.mod')?.text ?? '').replace(/\/v\d+$/, '');
  const name = findInManifests(files, 'name') ?? (posix.basename(goName) || folderName);
  const description =
    findInManifests(files, 'description') ?? introduction(readmeOf(files)?.text ?? '', name);
  const languages = files.all.filter(({ withheld }) => !withheld).map(({ path }) => languageIdOf(path));
  return {
    name,
    languages: [...new Set(languages)].filter((id) => id !== 'unknown').sort(compareText),
    frameworks: [
      ...new Set(
        files.all.filter(({ path }) => !isManifest(path) || !isSideline(path)).flatMap(frameworksIn),
      ),
    ].sort(compareText),
    description: shortened(maskSecrets(description ?? `The files of ${name}.`)),
  };
}

export function readmeOf(files: AreaFiles): Source | undefined {
  return files
    .inFolder('')
    .find(({ path, withheld }) => !withheld && /^readme(\.(md|mdx|rst|txt))?$/i.test(path));
}

/** Whether a file declares a package and its dependencies. */
export function isManifest(path: string): boolean {
  return FRAMEWORKS.some(([manifest]) => manifest.test(posix.basename(path)));
}

export function frameworksIn({ path, text }: Pick<Source, 'path' | 'text'>): string[] {
  const name = posix.basename(path);
  const [, frameworks] = FRAMEWORKS.find(([manifest]) => manifest.test(name)) ?? [];
  const names = frameworks ? dependencyNames(name, text) : new Set();
  return [
    ...Object.entries(frameworks ?? {}).flatMap(([framework, dependency]) =>
      names.has(dependency) ? [framework] : [],
    ),
    ...TOOLS.flatMap(([pattern, tool]) => (pattern.test(path) ? [tool] : [])),
  ];
}

function dependencyNames(manifest: string, text: string): Set<string> {
  if (manifest === 'package.json') {
    const { dependencies, devDependencies, peerDependencies } = parseObject(text) ?? {};
    return new Set([dependencies, devDependencies, peerDependencies].filter(isObject).flatMap(Object.keys));
  }
  const words =
    text
      .replace(/^[ \t]*(#|description\b|module\b).*|^.*\/\/ indirect/gm, '')
      .toLowerCase()
      .match(/[\w./-]+/g) ?? [];
  // Also by its start: `org.springframework.boot`, `github.com/labstack/echo/v4`.
  return new Set(words.flatMap((word) => [word, word.replace(/\/v\d+$/, ''), word.split('.', 2).join('.')]));
}

/** The area's own manifests, and where each keeps its name and description. */
const MANIFESTS = [
  ['package.json', ''],
  ['composer.json', ''],
  ['deno.json', ''],
  ['pyproject.toml', 'project.'],
  ['pyproject.toml', 'tool.poetry.'],
  ['Cargo.toml', 'package.'],
  ['pubspec.yaml', ''],
] as const;

/** The text that the first manifest has for a key. It comes from the outline, and so from a file within the limits. */
function findInManifests(files: AreaFiles, key: string): string | undefined {
  return MANIFESTS.map(([file, section]) => {
    const entry = files.get(file)?.outline?.entries.find(({ name }) => name === section + key);
    return squeeze(entry?.value.slice(0, MAX_MANIFEST_TEXT) ?? '');
  }).find(Boolean);
}

/** The paragraph that starts with the project's name, else the first one of prose. */
function introduction(readme: string, name: string): string | undefined {
  const paragraphs = maskSecrets(readme.slice(0, 20_000))
    .replace(/```[^]*?```/g, '')
    .replace(/^#.*|^.+\n[=-]{3,}$/gm, '')
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, ' ').trim())
    .filter((paragraph) => /^(\*\*|\[(?!!))?\p{L}/u.test(paragraph))
    .map((paragraph) => paragraph.replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1').replace(/\*\*|`/g, ''))
    .filter((paragraph) => paragraph.length >= 20 && !paragraph.includes(' | '));
  return (
    paragraphs.slice(0, 3).find((it) => it.toLowerCase().startsWith(`${name.toLowerCase()} `)) ??
    paragraphs[0]
  );
}

/** Cut after a sentence, if one ends in time. */
function shortened(text: string): string {
  if (text.length <= MAX_DESCRIPTION) return text;
  const start = text.slice(0, MAX_DESCRIPTION);
  return /^.+[.!?](?= )/.exec(start)?.[0] ?? `${start}…`;
}
