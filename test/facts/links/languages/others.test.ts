import { check } from '../table';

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
