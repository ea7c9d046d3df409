import { check } from '../table';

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
