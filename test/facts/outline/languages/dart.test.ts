import { checkTable } from '../table';

checkTable('a.dart', {
  size: [(body) => `void f() {\n${body}}`, 'g();', '/// note'],
  cosmetic: {
    'body, locals and closures': [
      'int f() => 1;',
      'int f() { int g(int a) => a; final x = () {}; return 2; }',
    ],
    'an expression body': ['class A { int get a => b.c(1); }', 'class A { int get a => d!.e[2]; }'],
    initialisers: ['class A { A() : a = 1; }', 'class A { A() : a = 2, super(3) { g(); } }'],
    'wrapping and comments': ['void f(int a, {int? b}) {}', 'void f(\n  int a, { // one\n  int? b,\n}) {}'],
    'order and quotes of imports': [
      `import 'a.dart';\nimport 'b.dart';`,
      `import "b.dart";\nimport "a.dart";`,
    ],
    'order of declarations': [
      'const int a = 1;\n@b\nvoid f() {}\nString c = "";',
      'String c = "";\nconst int a = 1;\n@b\nvoid f() {}',
    ],
    values: ['const a = 1;\nclass A { final b = c(1); }', 'const a = 2;\nclass A { final b = [d]; }'],
    'a private constant': ['void f() {}', 'const int _a = 1;\nvoid f() {}'],
    'a bare library': ['void f() {}', 'library;\nvoid f() {}'],
  },
  structural: {
    function: ['', 'void f() {}', 'new function: f'],
    class: ['', 'class A { int a = 1; }', 'new class: A'],
    mixin: ['', 'mixin M {}', 'new trait: M'],
    'extension method': ['extension E on A {}', 'extension E on A { void m() {} }', 'new method: E.m'],
    typedef: ['typedef T = int;', 'typedef T = String;', 'type changed: T'],
    'enum member': ['enum E { a }', 'enum E { a, b }', 'new enum member: E.b'],
    field: ['class A { int a; }', 'class A { int a, b; }', 'new field: A.b'],
    'named constructor': [
      'class A { A(); }',
      'class A { A(); factory A.of() => A(); }',
      'new constructor: A.of',
    ],
    setter: [
      'class A { int get a => 1; }',
      'class A { int get a => 1; set a(int v) {} }',
      'new overload: A.a',
    ],
    'exported constant': ['', 'const max = 1;', 'new constant: max'],
    "a constant's type": ['const int a = 1;', 'const num a = 1;', 'type changed: a'],
    'same-named members': [
      'class A { m(a) {} }\nclass B { m(b) {} }',
      'class A { m(a) {} }\nclass B { m(a) {} }',
      'parameters changed: B.m',
    ],
    'required parameter': ['void f({int a}) {}', 'void f({required int a}) {}', 'parameters changed: f'],
    'return type': ['List<A> f() {}', 'List<A>? f() {}', 'return type changed: f'],
    generics: ['class A<T> {}', 'class A<T extends B> {}', 'generics changed: A'],
    async: ['f() {}', 'f() async {}', 'modifiers changed: f (+async)'],
    static: ['class A { void m() {} }', 'class A { static void m() {} }', 'modifiers changed: A.m (+static)'],
    'base types': ['class A extends B {}', 'class A extends B with M {}', 'base types changed: A'],
    annotation: ['class A { m() {} }', 'class A { @deprecated m() {} }', 'annotations changed: A.m'],
    import: ['', `import 'package:a/b.dart';`, 'import added: package:a/b.dart'],
    'shown name': [`export 'a.dart' show A;`, `export 'a.dart' show A, B;`, 're-export changed: a.dart (+B)'],
    'hidden name': [
      `export 'a.dart' show A, B;`,
      `export 'a.dart' hide A, B;`,
      're-export changed: a.dart (+hide A, +hide B, -A, -B)',
    ],
    part: ['', `part 'a.g.dart';`, 'part added: a.g.dart'],
    'syntax error': ['void f() {}', 'void f() { = ; }', 'parse error at line 1'],
  },
});
