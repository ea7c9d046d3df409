import { check } from '../table';

const PYTHON = 'class Pool:\n  def take(self): pass\nclass Other:\n  def take(self): pass\n';
const inPython = (rule, code) => [rule, PYTHON + code, ['f calls Pool.take']];

check('a.py', [
  [
    'an import in a function holds there alone',
    {
      'a.py':
        'from b import run\ndef f():\n  from c import run\n  run()\ndef g():\n  run()\ndef h():\n  try:\n    from shutil import rmtree as run\n  finally: run()\ndef k():\n  import c as b\n  from c import Pool\n  b.run()\n  Pool().take()',
      'b.py': 'def run(): pass',
      'c.py': 'def run(): pass\nclass Pool:\n  def take(self): pass',
    },
    [
      'f calls c.py:run',
      'g calls b.py:run',
      'k calls c.py:run',
      'k calls c.py:Pool',
      'k calls c.py:Pool.take',
    ],
  ],
  [
    'a pattern binds its names',
    'def g(): pass\nclass P: pass\ndef f(x):\n  match x:\n    case [g]: g()\ndef h(x):\n  match x:\n    case P(a=g): g()\ndef k(x):\n  match x:\n    case P() as g: g()\ndef m(x):\n  match x:\n    case P(): g()',
    ['m calls g'],
  ],
  [
    'a shared base comes last',
    'class B:\n  def m(self): pass\nclass L(B): pass\nclass R(B):\n  def m(self): pass\nclass D(L, R):\n  def f(self): self.m()',
    ['D inherits L', 'D inherits R', 'L inherits B', 'R inherits B', 'D.f calls R.m'],
  ],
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
