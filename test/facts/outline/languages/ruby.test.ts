import { checkTable } from '../table';

checkTable('a.rb', {
  size: [(body) => `def f\n${body}end`, 'g(1)', '# note'],
  cosmetic: {
    'body and closures': ['def f; end', 'def f\n  a = ->(b) { b }\nrescue E\n  2\nend'],
    'wrapping and comments': ['def f a, b\nend', 'def f(\n  a, # one\n  b\n)\nend'],
    'order and quotes of requires': [`require 'a'\nrequire 'b'`, `require "b"\nrequire("a")`],
    'order of declarations': [
      'class A\n def a; end\n def b; end\nend',
      'class A\n def b; end\n def a; end\nend',
    ],
    'attributes joined': [
      'class A\n attr_reader :a\n attr_reader :b\nend',
      'class A\n attr_reader :b, :a\nend',
    ],
    values: ['MAX = 1', 'MAX = { a: 2 }.freeze'],
  },
  structural: {
    method: ['class A\n def a; end\nend', 'class A\n def a; end\n def b?; end\nend', 'new method: A.b?'],
    'nested class': ['module M\nend', 'module M\n class A; end\nend', 'new class: M.A'],
    attribute: [
      'class A\n attr_reader :a\nend',
      'class A\n attr_accessor :a\nend',
      'modifiers changed: A.a (+attr_accessor, -attr_reader)',
    ],
    constant: ['', 'MAX = 1', 'new constant: MAX'],
    'same-named methods': [
      'class A; def m; end; end\nclass B; def m; end; end',
      'class A; def m; end; end\nclass B; def m(a); end; end',
      'parameters changed: B.m',
    ],
    keyword: ['def f(a); end', 'def f(a:); end', 'parameters changed: f'],
    static: ['class A; def m; end; end', 'class A; def self.m; end; end', 'modifiers changed: A.m (+self)'],
    'private section': [
      'class A\n def m; end\nend',
      'class A\n private\n def m; end\nend',
      'visibility changed: A.m',
    ],
    'private by name': [
      'class A\n def m; end\nend',
      'class A\n def m; end\n private :m\nend',
      'visibility changed: A',
    ],
    superclass: ['class A; end', 'class A < B; end', 'base types changed: A'],
    mixin: ['class A\nend', 'class A\n include M::N\nend', 'base types changed: A'],
    require: ['', `require 'json'`, 'import added: json'],
    'relative require': ['', `require_relative 'db'`, 'include added: db'],
    'syntax error': ['def f; end', 'def f; end\n)', 'parse error at line 2'],
  },
});
