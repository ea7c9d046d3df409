import { check } from '../table';

const JAVA = 'class Pool { void take() {} }\nclass Other { void take() {} }\n';
const inJava = (rule, code) => [rule, `${JAVA}class A { ${code} }`, ['A.f calls Pool.take']];

check('A.java', [
  inJava('a pattern ends with its if', 'Pool x; void f(Object o) { if (o instanceof Other x) {} x.take(); }'),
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
