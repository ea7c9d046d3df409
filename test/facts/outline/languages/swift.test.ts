import { checkTable } from '../table';

checkTable('a.swift', {
  size: [(body) => `func f() {\n${body}}`, 'g()', '// note'],
  cosmetic: {
    'body, locals and closures': [
      'func f() {}',
      'func f() {\n  let a = { 1 }\n  func g() {}\n  h(.success(()))\n}',
    ],
    'wrapping and comments': ['func f(a: A, b: B) {}', 'func f(\n  a: A, // one\n  b: B\n) {}'],
    'order of imports': ['import A\nimport B', 'import B\nimport A'],
    'order of overloads': ['func f(a: A) {}\nfunc f(b: B) {}', 'func f(b: B) {}\nfunc f(a: A) {}'],
    'cases joined': ['enum E {\n case a(Int)\n case b\n}', 'enum E {\n case b, a(Int)\n}'],
    values: ['struct S {\n var a = 1\n var b: B { c }\n}', 'struct S {\n var a = 2\n var b: B { d }\n}'],
  },
  structural: {
    function: ['', 'func f() {}', 'new function: f'],
    struct: ['', 'struct S {}', 'new struct: S'],
    'protocol member': ['protocol P {}', 'protocol P { var a: A { get } }', 'new field: P.a'],
    'extension method': ['extension A {}', 'extension A { func m() {} }', 'new method: A.m'],
    'enum case': ['enum E { case a }', 'enum E { case a, b }', 'new enum member: E.b'],
    payload: ['enum E { case a(A) }', 'enum E { case a(B) }', 'parameters changed: E.a'],
    'property type': ['class A { var a: A }', 'class A { var a: A? }', 'type changed: A.a'],
    'type alias': ['typealias T = A', 'typealias T = B', 'type changed: T'],
    constant: ['', 'public let max = 1', 'new constant: max'],
    overload: ['class A { init() {} }', 'class A {\n init() {}\n init(a: A) {}\n}', 'new overload: A.init'],
    label: ['func f(_ a: A) {}', 'func f(with a: A) {}', 'parameters changed: f'],
    'return type': ['func f() -> A {}', 'func f() -> B {}', 'return type changed: f'],
    generics: ['func f<T>() {}', 'func f<T>() where T: P {}', 'generics changed: f'],
    async: ['func f() {}', 'func f() async throws {}', 'modifiers changed: f (+async, +throws)'],
    static: ['class A { func m() {} }', 'class A { static func m() {} }', 'modifiers changed: A.m (+static)'],
    visibility: ['func f() {}', 'public func f() {}', 'visibility changed: f'],
    conformance: ['struct S: P {}', 'struct S: P, Q {}', 'base types changed: S'],
    attribute: ['func f() {}', '@MainActor func f() {}', 'annotations changed: f'],
    import: ['', 'import Foundation', 'import added: Foundation'],
    'syntax error': ['func f() {}', 'func f() { let = }', 'parse error at line 1'],
  },
});
