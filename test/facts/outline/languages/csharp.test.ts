import { checkTable } from '../table';

checkTable('A.cs', {
  frame: (code) =>
    /^(using|namespace|class|enum|record|interface)/.test(code) ? code : `class A {\n${code}\n}`,
  size: [(body) => `void F() {\n${body}}`, 'G();', '/// note', 'A.F'],
  cosmetic: {
    'body, locals and closures': ['int M() => 1;', 'int M() { int L() => 1; int[] a = []; return L(); }'],
    'wrapping and comments': [
      'void M(int a, int b) {}',
      '#region R\nvoid M(\n  int a, // one\n  int b) {}\n#endregion',
    ],
    'order of imports': ['using A;\nusing B.C;', 'using B.C;\nusing A;'],
    'order of overloads': ['void M(int a) {}\nvoid M(long a) {}', 'void M(long a) {}\nvoid M(int a) {}'],
    'a file-scoped namespace': ['namespace N { class A {} }', 'namespace N;\nclass A {}'],
    values: ['int a = 1;\nint P { get { return 1; } }', 'int a = 2;\nint P => 2;'],
    'trailing comma': ['enum E { A = 1 }', 'enum E { A = 2, }'],
  },
  structural: {
    method: ['', 'void M() {}', 'new method: A.M'],
    overload: ['A() {}', 'A() {}\nA(int a) : this() {}', 'new overload: A.A'],
    'nested type': ['', 'struct S {}', 'new struct: A.S'],
    property: ['interface I {}', 'interface I { int P { get; } }', 'new field: I.P'],
    setter: ['int P { get; }', 'int P { get; set; }', 'modifiers changed: A.P (+set)'],
    field: ['int a;', 'long a;', 'type changed: A.a'],
    'enum member': ['enum E { A }', 'enum E { A, B }', 'new enum member: E.B'],
    record: ['record R(int A);', 'record R(int A, int B);', 'parameters changed: R'],
    parameters: ['void M(int a) {}', 'void M(ref int a) {}', 'parameters changed: A.M'],
    'return type': ['Task M() {}', 'Task<int> M() {}', 'return type changed: A.M'],
    generics: ['void M<T>() {}', 'void M<T>() where T : B {}', 'generics changed: A.M'],
    'async and static': [
      'Task M() {}',
      'static async Task M() {}',
      'modifiers changed: A.M (+async, +static)',
    ],
    visibility: ['internal void M() {}', 'public void M() {}', 'visibility changed: A.M'],
    'base types': ['class A {}', 'class A : I {}', 'base types changed: A'],
    attribute: ['void M() {}', '[Fact] void M() {}', 'annotations changed: A.M'],
    import: ['using A;', 'using A;\nusing static B.C;', 'import added: B.C'],
    namespace: ['namespace A;', 'namespace A.B;', 'package changed: A.B'],
    'syntax error': ['void M() { G(); }', 'void M() { G(; }', 'parse error at line 2'],
  },
});
