import { checkTable } from '../table';

checkTable('a.rs', {
  size: [(body) => `fn f() {\n${body}}`, 'g();', '// note'],
  cosmetic: {
    'body, locals and closures': ['fn f() {}', 'fn f() { struct L; fn g() {} let c = |a| a; m!(1); }'],
    'wrapping and comments': [
      `fn f<'a, 'b>(a: &'a A) where A: B {}`,
      `/// Doc.\nfn f<'a,'b>(\n  a: &'a A, // one\n)\nwhere\n  A: B,\n{}`,
    ],
    'imports regrouped': ['use a::b;\nuse a::c::d;\nuse a::c;', 'use a::{c::{self, d}, b};'],
    'order of declarations': [
      '#[cfg(a)]\nuse a;\n#[b]\nstruct S;\nfn f() {}',
      '#[cfg(a)]\nuse a;\nfn f() {}\n#[b]\nstruct S;',
    ],
    'blocks merged': ['impl S { fn a() {} }\nimpl S { fn b() {} }', 'impl S { fn a() {} fn b() {} }'],
    values: ['pub const A: u8 = 1;', 'pub const A: u8 = 2;\nconst B: u8 = 1;'],
    "a macro's expansion": ['macro_rules! m { () => { 1 }; }', 'macro_rules! m { () => { 2 }; }'],
  },
  structural: {
    function: ['', 'fn f() {}', 'new function: f'],
    method: ['struct S;', 'struct S;\nimpl<T> S<T> { fn m() {} }', 'new method: S.m'],
    field: ['struct S { a: u8 }', 'struct S { a: u8, b: u8 }', 'new field: S.b'],
    'tuple struct': ['struct S(u8);', 'struct S(u16);', 'parameters changed: S'],
    variant: ['enum E { A }', 'enum E { A, B(u8) }', 'new enum member: E.B'],
    "a variant's field": ['enum E { A { a: u8 } }', 'enum E { A { a: u16 } }', 'type changed: E.A.a'],
    'trait method': ['trait T {}', 'trait T { fn m(&self); }', 'new method: T.m'],
    'type alias': ['', 'type T = u8;', 'new type alias: T'],
    constant: ['', 'pub const MAX: u8 = 1;', 'new constant: MAX'],
    'same-named methods': [
      'impl A { fn m(&self) {} }\nimpl B { fn m(&self) {} }',
      'impl A { fn m(&self) {} }\nimpl B { fn m(&mut self) {} }',
      'parameters changed: B.m',
    ],
    'return type': ['fn f() -> A {}', 'fn f() -> &A {}', 'return type changed: f'],
    bounds: ['fn f<T>() {}', 'fn f<T>() where T: A {}', 'generics changed: f'],
    async: ['fn f() {}', 'async fn f() {}', 'modifiers changed: f (+async)'],
    visibility: ['pub fn f() {}', 'pub(crate) fn f() {}', 'visibility changed: f'],
    'implemented trait': [
      '',
      'impl fmt::Debug for S { fn fmt() {} }',
      'new implementation: fmt::Debug for S',
    ],
    'derived trait': ['#[derive(A)]\nstruct S;', '#[derive(A, B)]\nstruct S;', 'annotations changed: S'],
    supertrait: ['trait T {}', 'trait T: Send {}', 'base types changed: T'],
    import: ['use crate::a::b;', 'use crate::a::{b, c};', 'import added: crate::a::c'],
    're-export': ['use a::B;', 'pub use a::B;', 're-export added: a::B', 'import removed: a::B'],
    module: ['', 'mod db;', 'module added: db'],
    'public module': ['mod db;', 'pub mod db;', 'export added: db'],
    'items in a macro': ['m! { fn a() {} }', 'm! { fn a() {} fn b() {} }', 'parameters changed: m'],
    'syntax error': ['fn f() {}', 'fn f() { let = ; }', 'parse error at line 1'],
  },
});
