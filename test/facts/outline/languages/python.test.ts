import { checkTable } from '../table';

checkTable('a.py', {
  size: [(body) => `def f():\n${body}  return 1`, 'g()', '# note'],
  cosmetic: {
    'a lone local': ['def f():\n  pass', 'def f():\n  a = 1'],
    closures: ['def f():\n  pass', 'def f():\n  def g(): pass\n  class L: pass'],
    'a long docstring': ['def f():\n  pass', 'def f():\n  """a\n  b\n  c\n  d\n  e\n  f\n  """\n  return 1'],
    'wrapping, comments and quotes': [`def f(a, b='x'): pass`, 'def f(\n  a,  # one\n  b="x",\n): pass'],
    'empty brackets': ['class A(): pass', 'class A: pass'],
    'order of imports': ['import b\nfrom a import x, y', 'from a import (y,\n  x)\nimport b'],
    'order of declarations': ['@d\ndef f(): pass\ndef g(): pass', 'def g(): pass\n@d\ndef f(): pass'],
    values: ['MAX = 1', 'MAX = 2\n_cache = {}'],
    'the main block': ['if __name__ == "__main__":\n  f()', 'if __name__ == "__main__":\n  a = f()'],
  },
  structural: {
    function: ['', 'def f(): pass', 'new function: f'],
    'conditional function': ['', 'if a:\n  def f(): pass', 'new function: f'],
    method: [
      'class A:\n  def a(self): pass',
      'class A:\n  def a(self): pass\n  def b(self): pass',
      'new method: A.b',
    ],
    'nested class': ['class A:\n  a = 1', 'class A:\n  a = 1\n  class Meta: pass', 'new class: A.Meta'],
    field: ['class A:\n  a: int', 'class A:\n  a: str', 'type changed: A.a'],
    constant: ['', 'MAX = 1', 'new constant: MAX'],
    'type alias': ['type T = int', 'type T = str', 'type changed: T'],
    overload: [
      '@overload\ndef f(a: A): ...',
      '@overload\ndef f(a: A): ...\n@overload\ndef f(a: B): ...',
      'new overload: f',
    ],
    'keyword-only': ['def f(a, b): pass', 'def f(a, *, b): pass', 'parameters changed: f'],
    'return type': ['def f(): pass', 'def f() -> int: pass', 'return type changed: f'],
    generics: ['def f[T](): pass', 'def f[T, U](): pass', 'generics changed: f'],
    async: ['def f(): pass', 'async def f(): pass', 'modifiers changed: f (+async)'],
    static: [
      'class A:\n  def m(): pass',
      'class A:\n  @staticmethod\n  def m(): pass',
      'annotations changed: A.m',
    ],
    'order of bases': ['class A(B, C): pass', 'class A(C, B): pass', 'base types changed: A'],
    import: ['', 'from ..pkg import a', 'import added: ..pkg'],
    'imported name': ['from a import b', 'from a import b, c', 'import changed: a (+c)'],
    'export list': [
      '__all__ = ["f"]\ndef f(): pass',
      '__all__ = []\ndef f(): pass',
      'export status changed: f',
    ],
    'syntax error': ['def f(): pass', 'def f(: pass', 'parse error at line 1'],
  },
});
