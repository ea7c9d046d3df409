import { checkTable } from '../table';

checkTable('A.java', {
  frame: (code) =>
    /^(import|package|class|enum|record|interface)/.test(code) ? code : `class A {\n${code}\n}`,
  size: [(body) => `void f() {\n${body}}`, 'g();', '/* note */', 'A.f'],
  cosmetic: {
    'body, locals and closures': ['void m() {}', 'void m() { int a; new B() { void n() {} }; }'],
    'wrapping and comments': [
      'void m(int a, int b) {}',
      '/** Doc. */\nvoid m(\n  int a, // one\n  int b) {}',
    ],
    'order of imports': ['import a.B;\nimport c.*;', 'import c.*;\nimport a.B;'],
    'order of overloads': ['void m(int a) {}\nvoid m(long a) {}', 'void m(long a) {}\nvoid m(int a) {}'],
    'order of modifiers': ['static public int a;', 'public static int a;'],
    values: ['int a = 1, b;', 'int a = 2;\nint b;\nstatic { g(); }'],
    'trailing comma': ['enum E { A(1) }', 'enum E { A(2), }'],
  },
  structural: {
    method: ['', 'void m() {}', 'new method: A.m'],
    overload: ['A() {}', 'A() {}\nA(int a) {}', 'new overload: A.A'],
    'nested type': ['', 'static class B {}', 'new class: A.B'],
    field: ['int a;', 'long a;', 'type changed: A.a'],
    'enum member': ['enum E { A }', 'enum E { A, B }', 'new enum member: E.B'],
    'record component': ['record R(int a) {}', 'record R(int a, int b) {}', 'parameters changed: R'],
    'one of two overloads': [
      'void m(int a) {}\nvoid m() {}',
      'void m() {}\nvoid m(long a) {}',
      'parameters changed: A.m',
    ],
    'return type': ['List<B> m() {}', 'List<C> m() {}', 'return type changed: A.m'],
    throws: ['void m() {}', 'void m() throws E {}', 'modifiers changed: A.m (+E, +throws)'],
    generics: ['class A<T> {}', 'class A<T extends B> {}', 'generics changed: A'],
    static: ['void m() {}', 'static void m() {}', 'modifiers changed: A.m (+static)'],
    visibility: ['protected void m() {}', 'public void m() {}', 'visibility changed: A.m'],
    'base types': ['class A {}', 'class A implements I {}', 'base types changed: A'],
    annotation: ['@Get("/a") void m() {}', '@Get("/b") void m() {}', 'annotations changed: A.m'],
    import: ['import a.B;', 'import a.B;\nimport static a.C.d;', 'import added: a.C.d'],
    package: ['package a;', 'package a.b;', 'package changed: a.b'],
    'syntax error': ['void m() { g(); }', 'void m() { g() }', 'parse error at line 2'],
  },
});

const MISREAD =
  '@A @B(C) annotation class D\n\n@A @B(C) annotation class E\n\n@D\n@E\nclass F {\n  fun a() {}\n}';

checkTable('a.kt', {
  size: [(body) => `fun f() {\n${body}}`, 'g()', '// note'],
  cosmetic: {
    'body, locals and closures': ['fun f() = 1', 'fun f() {\n  val a = object : B {}\n  fun g() {}\n}'],
    'wrapping and comments': ['class A(val a: Int, b: Int)', 'class A(\n  val a: Int, // one\n  b: Int,\n)'],
    'a constructor on its own line': [
      'class A private constructor(a: Int)',
      'class A\nprivate constructor(a: Int)',
    ],
    'a class on one line': ['class A {\n  fun m() {}\n}', 'class A { fun m() {} }'],
    'order of imports': ['import a.B\nimport c.*', 'import c.* // all\nimport a.B'],
    'order of overloads': ['fun f(a: A) {}\nfun f(b: B) {}', 'fun f(b: B) {}\nfun f(a: A) {}'],
    values: ['val a = 1\nval b: B\n  get() = c', 'val a = g(2)\nval b: B\n  get() = d\nprivate val e = 1'],
    'an init block': ['class A {\n}', 'class A {\n  init { val a = 1 }\n}'],
  },
  structural: {
    function: ['', 'fun f() {}', 'new function: f'],
    object: ['', 'object O', 'new object: O'],
    'companion method': [
      'class A {\n companion object {\n }\n}',
      'class A {\n companion object {\n fun m() {}\n }\n}',
      'new method: A.Companion.m',
    ],
    'interface member': ['interface I {\n}', 'interface I {\n val a: Int\n}', 'new field: I.a'],
    'enum member': ['enum class E { A }', 'enum class E { A, B }', 'new enum member: E.B'],
    'type alias': ['typealias T = A', 'typealias T = B', 'type changed: T'],
    constant: ['', 'const val MAX = 1', 'new constant: MAX'],
    overload: ['fun f() {}', 'fun f() {}\nfun f(a: A) {}', 'new overload: f'],
    'constructor property': ['data class A(val a: Int)', 'data class A(var a: Int)', 'parameters changed: A'],
    'return type': ['fun f(): A = a', 'fun f(): A? = a', 'return type changed: f'],
    receiver: ['fun A.f() {}', 'fun B.f() {}', 'modifiers changed: f (+B, -A)'],
    generics: ['fun <T> f() {}', 'fun <T : A> f() {}', 'generics changed: f'],
    suspend: ['fun f() {}', 'suspend fun f() {}', 'modifiers changed: f (+suspend)'],
    visibility: ['fun f() {}', 'internal fun f() {}', 'visibility changed: f'],
    'base types': ['class A : B()', 'class A : B(), I', 'base types changed: A'],
    annotation: ['fun f() {}', '@Test\nfun f() {}', 'annotations changed: f'],
    import: ['', 'import a.B as C', 'import added: a.B'],
    'a class that stays misread': [
      MISREAD.replace(/^/gm, ' '),
      MISREAD.replace(/^/gm, ' ').replace('fun a()', 'fun b()'),
      'parse error at line 1',
    ],
    'a class that the grammar misreads': [
      MISREAD,
      MISREAD.replace('fun a()', 'fun b()'),
      'new method: F.b',
      'removed method: F.a',
    ],
    'syntax error': ['fun f() {}', 'fun f() { val = }', 'parse error at line 1'],
  },
});

checkTable('a.scala', {
  size: [(body) => `def f() = {\n${body}}`, 'g()', '// note'],
  cosmetic: {
    'body, locals and closures': ['def f = 1', 'def f = { val a = 1; def g = 2; g }'],
    'wrapping and comments': ['class A(a: Int, b: Int)', 'class A(\n  a: Int, // one\n  b: Int,\n)'],
    'braces made indentation': ['object O {\n  def m = 1\n}', 'object O:\n  def m = 1'],
    'imports regrouped': ['import a.B\nimport a.C\nimport d._', 'import d.*\nimport a.{C, B}'],
    'order of overloads': ['def f(a: A) = 1\ndef f(b: B) = 1', 'def f(b: B) = 1\ndef f(a: A) = 1'],
    values: ['object O { val a = 1 }', 'object O { val a = 2; test("b") { val c = 1 } }'],
  },
  structural: {
    method: ['object O {}', 'object O { def m = 1 }', 'new method: O.m'],
    trait: ['', 'trait T { def m: Int }', 'new trait: T'],
    companion: ['class A', 'class A\nobject A', 'new object: A'],
    field: ['trait T { val a: A }', 'trait T { val a: B }', 'type changed: T.a'],
    'enum member': ['enum E { case A }', 'enum E { case A, B }', 'new enum member: E.B'],
    'type alias': ['type T = A', 'type T = B', 'type changed: T'],
    overload: ['def f() = 1', 'def f() = 1\ndef f(a: A) = 1', 'new overload: f'],
    'a second list': ['def f(a: A) = 1', 'def f(a: A)(implicit b: B) = 1', 'parameters changed: f'],
    'return type': ['def f: A = a', 'def f: B = a', 'return type changed: f'],
    generics: ['class A[T]', 'class A[+T]', 'generics changed: A'],
    case: ['class A()', 'case class A()', 'modifiers changed: A (+case)'],
    visibility: ['class A', 'private class A', 'visibility changed: A'],
    'base types': ['class A extends B', 'class A extends B with T', 'base types changed: A'],
    import: ['import a.B', 'import a.{B, C => D}', 'import added: a.C'],
    'syntax error': ['def f = 1', 'def f( = 1', 'parse error at line 1'],
  },
});
