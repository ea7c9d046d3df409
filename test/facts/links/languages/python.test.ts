import { check } from '../table';

const PYTHON = 'class Pool:\n  def take(self): pass\nclass Other:\n  def take(self): pass\n';
const inPython = (rule, code) => [rule, PYTHON + code, ['f calls Pool.take']];

check('a.py', [
  inPython('an annotation', 'def f(p: "Optional[Pool]"): p.take()'),
  inPython('a dictionary', 'def f(all: dict[Other, Pool]):\n  for _, p in all.items(): p.take()'),
  inPython('the last assignment', 'def f(p, q: Pool, o: Other):\n  p = o\n  p = q\n  p.take()'),
  inPython('a property', 'class A:\n  @property\n  def p(self) -> Pool: pass\ndef f(a: A): a.p.take()'),
  inPython('with', 'class A:\n  def __enter__(self) -> Pool: pass\ndef f(a: A):\n  with a as p: p.take()'),
  ['a local hides a function', 'def g(): pass\ndef f():\n  for g in x: g()', []],
  [
    'self, cls and super',
    `${PYTHON}class A(Pool):\n  def __init__(self, o: Other): self.o = o\n  def take(self):\n    super().take()\n    self.o.take()\n  @classmethod\n  def make(cls): cls().take()`,
    [
      'A inherits Pool',
      'A.take calls Pool.take',
      'A.take calls Other.take',
      'A.make calls A',
      'A.make calls A.take',
    ],
  ],
  ['a decorator is called where it stands', 'def d(f): pass\n@d\ndef f(): pass', ['top calls d']],
  [
    'modules',
    {
      'a.py':
        'import p.b\nfrom p import c, g as h\nfrom p.d import *\ndef f():\n  p.b.k(); c.m(); h(); n(); _o()',
      'p/__init__.py': 'from .b import g\nfrom . import c',
      'p/b.py': 'def g(): pass\ndef k(): pass',
      'p/c.py': 'def m(): pass',
      'p/d.py': 'def n(): pass\ndef _o(): pass',
    },
    ['f calls p/b.py:g', 'f calls p/b.py:k', 'f calls p/c.py:m', 'f calls p/d.py:n'],
  ],
  [
    'a method that returns the type of its self',
    'class A:\n  def __enter__(self: T) -> T: pass\n  def m(self): pass\ndef f(a: A):\n  with a as b: b.m()',
    ['f calls A.m'],
  ],
]);
