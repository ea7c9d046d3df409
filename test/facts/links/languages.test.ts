import { check } from './table';

const GO =
  'package a\ntype Pool struct{}\nfunc (p *Pool) Take() {}\ntype Other struct{}\nfunc (o Other) Take() {}\n';
const inGo = (rule, code) => [rule, GO + code, ['f calls Pool.Take']];

check('a.go', [
  inGo('a parameter', 'func f(a, p *Pool) { p.Take() }'),
  inGo('a literal, which is no call', 'func f() { p := &Pool{}; p.Take() }'),
  inGo(
    'a value made once',
    'var get = sync.OnceValue(func() *Pool { return nil })\nfunc f() { get().Take() }',
  ),
  inGo('a range', 'func f(all map[Other]*Pool) { for _, p := range all { p.Take() } }'),
  inGo('an assertion', 'func f(x any) { if p, ok := x.(*Pool); ok { p.Take() } }'),
  inGo('a type switch', 'func f(x any) { switch p := x.(type) { case *Pool: p.Take() } }'),
  inGo('a table of cases', 'func f() { for _, c := range []struct{ p *Pool }{} { c.p.Take() } }'),
  inGo('a name declared anew', 'type Box struct{ p *Pool }\nfunc f(p Box) { { p := p.p; p.Take() } }'),
  [
    'several results',
    `${GO}func g() (o Other, _ *Pool) {}\nfunc f() { _, p := g(); p.Take() }`,
    ['f calls g', 'f calls Pool.Take'],
  ],
  [
    'an embedded struct',
    `${GO}type A struct{ *Pool }\nfunc (a A) f() { a.Take() }`,
    ['A inherits Pool', 'A.f calls Pool.Take'],
  ],
  ['a conversion is no call', `${GO}func f(x any) { Other(x).Take() }`, ['f calls Other.Take']],
  [
    'the function of a plain build',
    {
      'a.go': 'package a\nfunc f() { g() }',
      'b.go': '//go:build aix\n\npackage a\nfunc g() {}',
      'b_android.go': 'package a\nfunc g() {}',
      'c.go': '//go:build !windows && !aix\n\npackage a\nfunc g() {}',
    },
    ['f calls c.go:g'],
  ],
  [
    'one interface of several builds',
    {
      'a.go': 'package a\ntype A struct{}\nfunc (A) Run() {}',
      'i_linux.go': 'package a\ntype I interface{ Run() }',
      'i_windows.go': 'package a\ntype I interface{ Run() }',
    },
    ['A implements i_linux.go:I'],
  ],
  [
    'an interface is met by names and signatures',
    'package a\ntype I interface{ Run(n int) error }\ntype A struct{}\nfunc (A) Run(m int) error {}\ntype B struct{}\nfunc (B) Run(s string) error {}\nfunc f(i I) { i.Run(1) }',
    ['A implements I', 'f calls I.Run'],
  ],
  [
    'packages',
    {
      'a.go':
        'package a\nimport (\n"m/v2"\nx "m/c"\n"fmt"\n)\nfunc f() { g(); b.H(); x.K(); fmt.K(); H(); t() }',
      'go.mod': 'module m',
      'g_windows.go': 'package a\nfunc g() {}',
      'h.go': '//go:build !tiny\n\npackage a\nfunc g() {}',
      'a_test.go': 'package a\nfunc t() {}',
      'v2/b.go': 'package b\nfunc H() {}',
      'c/c.go': 'package c\nfunc K() {}',
    },
    ['f calls h.go:g', 'f calls v2/b.go:H', 'f calls c/c.go:K'],
  ],
]);

const JAVA = 'class Pool { void take() {} }\nclass Other { void take() {} }\n';
const inJava = (rule, code) => [rule, `${JAVA}class A { ${code} }`, ['A.f calls Pool.take']];

check('A.java', [
  inJava('a field', 'Pool p; void f() { p.take(); }'),
  inJava('a local before a field', 'Other p; void f(Pool q) { var p = q; p.take(); }'),
  inJava('a list', 'void f(List<? extends Pool> all) { all.get(0).take(); }'),
  inJava('a lambda', 'void f(List<Pool> all) { all.forEach(p -> p.take()); }'),
  ['a variable does not hide a method', 'class A { void g() {} void f(int g) { g(); } }', ['A.f calls A.g']],
  [
    'a base before an outer class',
    `${JAVA}class A { void take() {} class B extends Pool { void f() { take(); } } }`,
    ['A.B inherits Pool', 'A.B.f calls Pool.take'],
  ],
  [
    'overloads by type',
    `${JAVA}class A { Other g(int n) {} Pool g(String s) {} void f() { g("").take(); } }`,
    ['A.f calls A.g', 'A.f calls Pool.take'],
  ],
  [
    'a private method is not inherited',
    'class B { private void g(int n) {} }\nclass A extends B { void g(Object o) {} void f(C c) { g(c.x); } }',
    ['A inherits B', 'A.f calls A.g'],
  ],
  ["a library's overload", 'class A extends Writer { void write() {} void f() { write(1); } }', []],
  [
    'a class as an argument',
    `${JAVA}class A { <T> T g(Class<T> c) {} void f() { g(Pool.class).take(); } }`,
    ['A.f calls A.g', 'A.f calls Pool.take'],
  ],
  [
    'constructors',
    'class B { B(int n) {} }\ninterface I {}\nclass A extends B implements I { A() { super(1); } void f() { new I() {}; } }',
    ['A inherits B', 'A implements I', 'A.A calls B.B', 'A.f calls I'],
  ],
  [
    'packages',
    {
      'src/p/A.java':
        'package p; import q.B; import r.*; import java.util.E; import static q.B.s;\nclass A { void f() { new B(); C.k(); new D(); new E(); s(); new q.F(); } }',
      'src/q/B.java': 'package q; public class B { public static void s() {} }',
      'src/q/F.java': 'package q; public class F {}',
      'src/r/C.java': 'package r; public class C { public static void k() {} }',
      'lib/p/D.java': 'package p; class D {}',
      'src/p/E.java': 'package p; class E {}',
    },
    [
      'A.f calls src/q/B.java:B',
      'A.f calls src/q/B.java:B.s',
      'A.f calls src/r/C.java:C.k',
      'A.f calls lib/p/D.java:D',
      'A.f calls src/q/F.java:F',
    ],
  ],
]);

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
]);

const DART = 'class Pool { Pool(); Pool.named(); void take() {} }\nclass Other { void take() {} }\n';
const inDart = (rule, code) => [rule, DART + code, ['f calls Pool.take']];

check('a.dart', [
  inDart('a parameter', 'void f({Pool? p}) { p!.take(); }'),
  inDart('a cascade', 'void f(Pool p) { p..size = 1..take(); }'),
  inDart('a future', 'void f(Future<Pool> later) async { final p = await later; p.take(); }'),
  inDart('a loop', 'void f(List<Pool> all) { for (final p in all) { p.take(); } }'),
  inDart('a chain as a value', 'class A { Pool p = x; }\nvoid f(A a) { final p = a.p; p.take(); }'),
  inDart('alternatives', 'void f(Pool? p, Pool q) { (p ?? (x ? q : y.z)).take(); }'),
  ['type arguments', 'T g<T>(T x) => x;\nvoid f() { final y = g<int>(1); }', ['f calls g']],
  [
    'a callback by name',
    `${DART}typedef Job = void Function(Pool p);\nclass A { A({int? n, this.job}); final Job? job; }\nvoid f() { A(job: (p) { p.take(); }); }`,
    ['f calls A.A', 'f calls Pool.take'],
  ],
  inDart('a getter', 'class A { Pool get p => x; }\nvoid f(A a) => a.p.take();'),
  inDart('a test of the type', 'void f(Object p) { if (p is Pool) { p.take(); } }'),
  [
    'constructors',
    `${DART}void f() { Pool(); const Pool.named().take(); Other(); }`,
    ['f calls Pool.Pool', 'f calls Pool.named', 'f calls Pool.take', 'f calls Other'],
  ],
  [
    'bases',
    `${DART}mixin M { void m() {} }\nclass A extends Pool with M implements Other { A() : super.named(); void f() { take(); m(); } }`,
    [
      'A inherits Pool',
      'A inherits M',
      'A implements Other',
      'A.A calls Pool.named',
      'A.f calls Pool.take',
      'A.f calls M.m',
    ],
  ],
  [
    'an extension',
    'extension E on String { void g() {} }\nvoid f(String s, int n) { s.g(); }\nvoid h(int n) { n.g(); }',
    ['f calls E.g'],
  ],
  [
    'libraries',
    {
      'a.dart':
        "import 'b.dart' hide h;\nimport 'c.dart' as c;\npart 'p.dart';\nvoid f() { g(); h(); k(); c.m(); m(); _p(); }",
      'b.dart': "export 'd.dart' show k;\nvoid g() {}\nvoid h() {}",
      'c.dart': 'void m() {}',
      'd.dart': "export 'b.dart';\nvoid k() {}\nvoid m() {}",
      'p.dart': "part of 'a.dart';\nvoid _p() {}",
    },
    ['f calls b.dart:g', 'f calls d.dart:k', 'f calls c.dart:m', 'f calls p.dart:_p'],
  ],
]);

check('a.rs', [
  [
    'modules, impls and traits',
    {
      'src/lib.rs':
        'mod b;\nuse crate::b::{Pool, Run};\nstruct A { p: Pool }\nimpl Run for A { fn run(&self) { self.p.take(); Self::k(); } }\nimpl A { fn k() { let p = Pool::open().unwrap(); p.take(); b::g(); } }\nfn f(k: fn()) { k(); g(); }',
      'src/b.rs':
        'pub struct Pool;\nimpl Pool { pub fn open() -> Option<Self> {} pub fn take(&self) {} }\npub trait Run {}\npub fn g() {}',
    },
    [
      'A implements src/b.rs:Run',
      'A.run calls src/b.rs:Pool.take',
      'A.run calls A.k',
      'A.k calls src/b.rs:Pool.open',
      'A.k calls src/b.rs:Pool.take',
      'A.k calls src/b.rs:g',
    ],
  ],
]);

check('a.kt', [
  [
    'packages, properties and extensions',
    {
      'a.kt':
        'package p\nimport q.*\nclass A(val p: Pool) : Base(), Run {\n  fun f(x: Any) {\n    p.take()\n    val o = open()\n    o.more()\n    x.take()\n  }\n}\n',
      'b.kt':
        'package q\nopen class Base\ninterface Run\nclass Pool {\n  fun take() {}\n}\nfun open(): Pool = Pool()\nfun Pool.more() {}\n',
    },
    [
      'A inherits b.kt:Base',
      'A calls b.kt:Base',
      'A implements b.kt:Run',
      'A.f calls b.kt:Pool.take',
      'A.f calls b.kt:open',
      'A.f calls b.kt:more',
    ],
  ],
]);

check('a.scala', [
  [
    'packages, objects and traits',
    {
      'a.scala':
        'package p\nimport q.{Pool, Run}\nclass A(p: Pool) extends Run {\n  def f(x: Any): Unit = { p.take(); Pool.open().give(); x.take() }\n}',
      'b.scala':
        'package q\ntrait Run\nclass Pool { def take(): Unit = {}\n def give(): Unit = {} }\nobject Pool { def open(): Pool = new Pool() }',
    },
    [
      'A implements b.scala:Run',
      'A.f calls b.scala:Pool.take',
      'A.f calls b.scala:Pool.open',
      'A.f calls b.scala:Pool.give',
    ],
  ],
]);

check('a.cs', [
  [
    'namespaces, partial classes and extensions',
    {
      'a.cs':
        'using Q;\nnamespace P.Inner;\npartial class A : Base, IRun { Pool p; A() : base(1) {} void F() { this.p.Take(); G(); var o = new Pool(); o?.More(); new Hidden(); } }',
      'b.cs':
        'namespace Q { class Pool { public void Take() {} } interface IRun {} static class E { public static void More(this Pool p) {} } }',
      'c.cs': 'namespace P { class Base { public Base(int n) {} } }',
      'd.cs': 'namespace P.Inner { partial class A { void G() {} } }',
      'e.cs': 'namespace R { class Hidden {} }',
    },
    [
      'A inherits c.cs:Base',
      'A implements b.cs:IRun',
      'A.A calls c.cs:Base.Base',
      'A.F calls b.cs:Pool.Take',
      'A.F calls d.cs:A.G',
      'A.F calls b.cs:Pool',
      'A.F calls b.cs:E.More',
    ],
  ],
]);

check('a.php', [
  [
    'namespaces and properties',
    {
      'a.php':
        '<?php namespace P; use Q\\Pool; class A extends Base implements \\Q\\Run { function __construct(private Pool $p) {} function f($x) { $this->p->take(); parent::f(); Pool::open()->give(); $x->take(); new \\Base(); } }',
      'b.php':
        '<?php namespace Q; interface Run {} class Pool { function take() {} function give() {} static function open(): self {} }',
      'c.php': '<?php namespace P; class Base { function f() {} }',
    },
    [
      'A inherits c.php:Base',
      'A implements b.php:Run',
      'A.f calls b.php:Pool.take',
      'A.f calls c.php:Base.f',
      'A.f calls b.php:Pool.open',
      'A.f calls b.php:Pool.give',
    ],
  ],
]);

check('a.rb', [
  [
    'modules that are opened again',
    {
      'a.rb':
        'module M\n  class A < Base\n    include Run\n    def f(x)\n      @p = Pool.new\n      @p.take\n      run\n      x.take\n    end\n  end\nend',
      'b.rb':
        'module M\n  class Base; end\n  class Pool\n    def take; end\n  end\nend\nmodule Run\n  def run; end\nend',
    },
    [
      'M.A inherits b.rb:M.Base',
      'M.A inherits b.rb:Run',
      'M.A.f calls b.rb:M.Pool',
      'M.A.f calls b.rb:M.Pool.take',
      'M.A.f calls b.rb:Run.run',
    ],
  ],
]);

check('a.swift', [
  [
    'modules and extensions',
    {
      'Sources/A/a.swift':
        'class A: Base, Run {\n  let p: Pool?\n  func f() {\n    guard let q = p else { return }\n    q.take()\n    Pool().more()\n    hidden()\n  }\n}',
      'Sources/A/b.swift':
        'class Base {}\nprotocol Run {}\nstruct Pool {\n  func take() {}\n}\nextension Pool {\n  func more() {}\n}',
      'Sources/B/c.swift': 'func hidden() {}',
    },
    [
      'A inherits Sources/A/b.swift:Base',
      'A implements Sources/A/b.swift:Run',
      'A.f calls Sources/A/b.swift:Pool',
      'A.f calls Sources/A/b.swift:Pool.take',
      'A.f calls Sources/A/b.swift:Pool.more',
    ],
  ],
]);

check('a.c', [
  [
    'a header and the file with its code',
    {
      'a.c': '#include "b.h"\nstatic int *k(void) {}\nvoid f(void (*h)(void)) { g(); h(); k(); own(); }',
      'b.h': 'void g(void);\nvoid h(void);',
      'b.c': 'void g(void) {}\nstatic void own(void) {}',
    },
    ['f calls b.c:g', 'f calls k'],
  ],
  [
    'classes and namespaces',
    {
      'a.cpp':
        '#include "b.h"\nclass A : public n::Pool { void f(n::Pool *p) { p->take(); n::g(); std::h(); } void k() { take(); } };',
      'b.h': 'namespace n { class Pool { void take(); }; void g(); }\nvoid h();',
      'b.cpp': '#include "b.h"\nnamespace n { void Pool::take() {} void g() {} }',
    },
    [
      'A inherits b.h:n.Pool',
      'A.f calls b.cpp:n.Pool.take',
      'A.f calls b.cpp:n.g',
      'A.k calls b.cpp:n.Pool.take',
    ],
  ],
]);

check('a.sh', [
  [
    'its own functions and the sourced ones',
    {
      'a.sh': '. "$(dirname "$0")/b.sh"\nsource ./c.sh\na() { x=$(b 1); c; d; }\na',
      'b.sh': 'b() { :; }',
      'c.sh': 'c() { :; }',
      'd.sh': 'd() { :; }',
    },
    ['a calls b.sh:b', 'a calls c.sh:c', 'top calls a'],
  ],
]);

check('a.py', [
  [
    'a method that returns the type of its self',
    'class A:\n  def __enter__(self: T) -> T: pass\n  def m(self): pass\ndef f(a: A):\n  with a as b: b.m()',
    ['f calls A.m'],
  ],
]);
