import { check } from '../table';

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
