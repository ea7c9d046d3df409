import { checkTable } from '../table';

checkTable('a.php', {
  frame: (code) => `<?php\n${code}`,
  size: [(body) => `function f() {\n${body}}`, 'g();', '# note'],
  cosmetic: {
    'body and closures': [
      'function f() {}',
      'function f() { $a = fn($b) => new class { function m() {} }; }',
    ],
    'wrapping, comments and quotes': [
      `function f($a, $b = 'x') {}`,
      'function f(\n  $a, // one\n  $b = "x",\n) {}',
    ],
    'imports regrouped': ['use A\\B;\nuse A\\C;', 'use A\\{C, B};'],
    'order of declarations': [
      'class A { public $a; function m() {} }',
      'class A { function m() {} public $a; }',
    ],
    values: ['class A { const B = 1; public $c = 1; }', 'class A { const B = 2; public $c = []; }'],
  },
  structural: {
    function: ['', 'function f() {}', 'new function: f'],
    trait: ['', 'trait T { function m() {} }', 'new trait: T'],
    'interface method': ['interface I {}', 'interface I { function m(); }', 'new method: I.m'],
    property: ['class A { public int $a; }', 'class A { public ?int $a; }', 'type changed: A.a'],
    'enum case': ['enum E { case A; }', 'enum E { case A; case B; }', 'new enum member: E.B'],
    constant: ['', `define('MAX', 1);`, 'new constant: MAX'],
    'same-named methods': [
      'class A { function m() {} }\nclass B { function m() {} }',
      'class A { function m() {} }\nclass B { function m($a) {} }',
      'parameters changed: B.m',
    ],
    'return type': ['function f() {}', 'function f(): void {}', 'return type changed: f'],
    static: [
      'class A { function m() {} }',
      'class A { static function m() {} }',
      'modifiers changed: A.m (+static)',
    ],
    visibility: [
      'class A { public function m() {} }',
      'class A { private function m() {} }',
      'visibility changed: A.m',
    ],
    'base types': ['class A {}', 'class A implements I {}', 'base types changed: A'],
    'used trait': ['class A {}', 'class A { use T; }', 'base types changed: A'],
    attribute: ['class A {}', '#[Entity] class A {}', 'annotations changed: A'],
    import: ['', 'use A\\B as C;', 'import added: A\\B'],
    include: ['', `require_once __DIR__ . '/db.php';`, 'include added: ./db.php'],
    namespace: ['namespace A;', 'namespace A\\B;', 'package changed: A\\B'],
    'syntax error': ['function f() {}', 'function f() { = ; }', 'parse error at line 2'],
  },
});
