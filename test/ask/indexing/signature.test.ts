import { expect, test } from 'vitest';
import { findSignature } from '../../../src/ask/indexing/signature';
import { outlineFile } from '../../../src/facts/outline/outliner';

test.each([
  [
    'a.ts',
    'export function f<T extends {}>(\n  a: T, // first\n  b = 1,\n): { ok: true } {\n}',
    'export function f<T extends {}>(a: T, b = 1): { ok: true }',
  ],
  [
    'a.ts',
    'export const f = async (a: () => void): Promise<void> => a();',
    'export const f = async (a: () => void): Promise<void>',
  ],
  ['a.ts', "export const f: string = 'plum-tree-4471';", 'export const f: string'],
  [
    'a.ts',
    'export class f extends Base<string> implements A { x = 1 }',
    'export class f extends Base<string> implements A',
  ],
  ['a.py', '@cache(f=1)\ndef f(a, b={}) -> int:  # why\n    return 1\n', 'def f(a, b={}) -> int'],
  [
    'a.go',
    'package a\nfunc (p *Pool) f(a int) (interface{}, error) { return nil, nil }\n',
    'func (p *Pool) f(a int) (interface{}, error)',
  ],
  [
    'a.go',
    'package a\nfunc (p *Pool) f(\n\ta int,\n) error {\n\treturn nil\n}\n',
    'func (p *Pool) f(a int) error',
  ],
  ['a.rb', 'def f(a)\n  a + fee\nend\n', 'def f(a)'],
  ['a.rb', 'def f # why\n  x = 3\nend\n', 'def f'],
  ['a.rb', 'def f(\n  a, # first\n  b: {}\n)\n  a\nend\n', 'def f(a, b: {})'],
  ['a.rb', 'class F < Base\n  def total\n    3\n  end\nend\n', 'class F < Base'],
  [
    'A.java',
    'class A {\n  @Override\n  public List<String> f(int a) throws E {\n  }\n}',
    'public List<String> f(int a) throws E',
  ],
])('the signature in %s: %j', async (file, text, expected) => {
  const { outline } = await outlineFile(file, text);
  const declaration = outline.declarations.find(({ name }) => name.toLowerCase() === 'f');
  expect(findSignature(declaration, text.split('\n'))).toBe(expected);
});
