import { checkTable } from '../table';

checkTable('a.go', {
  frame: (code) => (code.startsWith('package') ? code : `package p\n${code}`),
  size: [(body) => `func f() {\n${body}}`, 'g()', '// note'],
  cosmetic: {
    'body, locals and closures': [
      'func f() {}',
      'func f() {\ntype L struct{}\nconst A = 1\ng := func(a int) {}\n}',
    ],
    'wrapping and comments': ['func f(a int, b int) {}', 'func f(\n\ta int, // one\n\tb int,\n) {}'],
    'order of declarations': [
      'type S struct {\na int\nb int\n}\nfunc f() {}',
      'func f() {}\ntype S struct {\nb int\na int\n}',
    ],
    'imports grouped': ['import "b"\nimport "a"', 'import (\n"a"\n`b`\n)'],
    'constants grouped': ['const A = 1\nconst B = 2', 'const (A = 1; B = 3)'],
    'fields joined': ['type S struct {\na int\nb int\n}', 'type S struct {\na, b int\n}'],
    "the receiver's name": ['func (s *S) m() {}', 'func (server *S) m() {}'],
    'a private variable': ['', 'var cache = map[string]int{}'],
  },
  structural: {
    function: ['', 'func f() {}', 'new function: f'],
    method: ['', 'func (p *Pool[T]) Acquire() {}', 'new method: Pool.Acquire'],
    struct: ['', 'type S struct{ a int }', 'new struct: S'],
    field: ['type S struct{ a int }', 'type S struct{ a, b int }', 'new field: S.b'],
    'field type': ['type S struct{ a int }', 'type S struct{ a string }', 'type changed: S.a'],
    'field tag': [
      'type S struct{ A int `json:"a"` }',
      'type S struct{ A int `json:"b"` }',
      'modifiers changed: S.A (+b, -a)',
    ],
    embedding: ['type S struct{}', 'type S struct{ *Base }', 'base types changed: S'],
    'interface method': ['type I interface{}', 'type I interface{ M() }', 'new method: I.M'],
    'embedded interface': ['type I interface{}', 'type I interface{ io.Reader }', 'base types changed: I'],
    'named type': ['type T int', 'type T string', 'type changed: T'],
    'exported constant': ['const (\nA = iota\n)', 'const (\nA = iota\nB\n)', 'new constant: B'],
    'same-named methods': [
      'func (A) m(a int) {}\nfunc (B) m() {}',
      'func (A) m() {}\nfunc (B) m() {}',
      'parameters changed: A.m',
    ],
    'pointer receiver': ['func (s S) m() {}', 'func (s *S) m() {}', 'modifiers changed: S.m (+*)'],
    variadic: ['func f(a int) {}', 'func f(a ...int) {}', 'parameters changed: f'],
    result: ['func f() int {}', 'func f() (int, error) {}', 'return type changed: f'],
    generics: ['func f[T any]() {}', 'func f[T comparable]() {}', 'generics changed: f'],
    exported: ['func f() {}', 'func F() {}', 'new function: F', 'removed function: f'],
    'a second init': ['func init() {}', 'func init() {}\nfunc init() {}', 'new overload: init'],
    import: ['', 'import "fmt"', 'import added: fmt'],
    package: ['package a', 'package b', 'package changed: b'],
    'syntax error': ['func f() {}', 'func f() { := }', 'parse error at line 2'],
  },
});
