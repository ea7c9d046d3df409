import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of src/, top first. A folder imports only from those below it. */
const LAYERS = [
  'editor',
  'worker',
  'cli',
  'setup',
  'agents',
  'hooks',
  'refresh',
  'ask',
  'update',
  'report',
  'drift',
  'memory',
  'facts',
  'area',
  'graph',
  'system',
];

const NO_VSCODE = { name: 'vscode', message: 'Only src/editor/ may import vscode.' };

const layerRules = LAYERS.slice(1).map((layer, index) => ({
  files: [`src/${layer}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: [NO_VSCODE],
        patterns: [
          {
            regex: `^(\\.\\./)+(${LAYERS.slice(0, index + 1).join('|')})/`,
            message: 'Imports point down the layers, never up (docs/architecture.md).',
          },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', '.vscode-test', 'sample'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['src/*.ts'],
    ignores: ['src/extension.ts'],
    rules: { 'no-restricted-imports': ['error', NO_VSCODE] },
  },
  layerRules,
);
