import { checkTable } from '../table';

checkTable('a.c', {
  size: [(body) => `char *f(void) {\n${body}}`, 'g();', '/* note */'],
  cosmetic: {
    'body and locals': ['void f() {}', 'void f() { int a; struct l { int b; }; }'],
    'wrapping and comments': ['char *f(int a, char *b);', 'char*\nf(int a, /* one */\n  char* b);'],
    'order of includes': ['#include <a.h>\n#include "b.h"', '#include "b.h"\n#include <a.h>'],
    'order of declarations': ['int a, *b;\nvoid f();', 'void f();\nint *b;\nint a;'],
    values: ['#define A 1\nint b = 1;\nenum e { C = 1 };', '#define A 2\nint b = 2;\nenum e { C = 2, };'],
    'a static variable': ['', 'static int a;'],
  },
  structural: {
    function: ['', 'static char **f(void) {}', 'new function: f'],
    'conditional function': ['#ifdef A\n#endif', '#ifdef A\nvoid f() {}\n#endif', 'new function: f'],
    field: ['typedef struct { int a; } T;', 'typedef struct { int a; char *b[2]; } T;', 'new field: T.b'],
    'callback field': [
      'struct s { void (*a)(int); };',
      'struct s { void (*a)(long); };',
      'parameters changed: s.a',
    ],
    'same-named fields': [
      'struct a { int x; };\nstruct b { int x; };',
      'struct a { int x; };\nstruct b { long x; };',
      'type changed: b.x',
    ],
    enumerator: ['enum e { A };', 'enum e { A, B };', 'new enum member: e.B'],
    typedef: ['typedef int T;', 'typedef long T;', 'type changed: T'],
    constant: ['', '#define MAX 1', 'new constant: MAX'],
    macro: ['#define M(a) a', '#define M(a, b) a', 'parameters changed: M'],
    parameters: ['void f(char *a);', 'void f(const char *a);', 'parameters changed: f'],
    'return type': ['int f();', 'long f();', 'return type changed: f'],
    'returned pointer': ['int f();', 'int *f();', 'modifiers changed: f (+*)'],
    static: ['int f() {}', 'static int f() {}', 'modifiers changed: f (+static)', 'export status changed: f'],
    include: ['', '#include "db.h"', 'include added: db.h'],
    'syntax error': ['void f() { g(); }', 'void f() { g() }', 'parse error at line 1'],
  },
});

checkTable('a.hpp', {
  size: [(body) => `void A::f() {\n${body}}`, 'g();', '// note', 'A.f'],
  cosmetic: {
    'body, locals and closures': ['void f() {}', 'void f() { auto g = [](int a) {}; B b(1); }'],
    initialisers: [
      'A::A() : a(1) {}\nstruct S { int a = 1; };',
      'A::A() : a(2), b(3) {}\nstruct S { int a = 2; };',
    ],
    'wrapping and comments': ['void f(const A &a, B b);', 'void f(const A& a,  // one\n       B b);'],
    'order of includes': ['#include <a>\n#include <b>', '#include <b>\n#include <a>'],
    'order of sections': [
      'class A { public: void m(); private: int a; };',
      'class A { private: int a; public: void m(); };',
    ],
    'order of overloads': ['void f(int);\nvoid f(long);', 'void f(long);\nvoid f(int);'],
    'a guard for C': [
      'void f();',
      '#ifdef __cplusplus\nextern "C" {\n#endif\nvoid f();\n#ifdef __cplusplus\n}\n#endif',
    ],
  },
  structural: {
    class: ['namespace n {}', 'namespace n { class A { int a; }; }', 'new class: n.A'],
    method: ['', 'template <class T> int &A<T>::m() {}', 'new method: A.m'],
    operator: ['struct S {};', 'struct S { bool operator==(S a); };', 'new method: S.operator=='],
    overload: ['struct S { S(); };', 'struct S { S(); S(int a); };', 'new overload: S.S'],
    'enum member': ['enum class E { A };', 'enum class E { A, B };', 'new enum member: E.B'],
    alias: ['using T = A;', 'using T = B;', 'type changed: T'],
    constant: ['', 'constexpr int kMax = 1;', 'new variable: kMax'],
    parameters: ['void f(A a);', 'void f(A &&a);', 'parameters changed: f'],
    'return type': ['std::vector<A> f();', 'std::vector<B> f();', 'return type changed: f'],
    template: [
      'template <class T> class A {};',
      'template <class T, int N> class A {};',
      'generics changed: A',
    ],
    const: ['struct S { int m(); };', 'struct S { int m() const; };', 'modifiers changed: S.m (+const)'],
    visibility: [
      'class A { public: void m(); };',
      'class A { protected: void m(); };',
      'visibility changed: A.m',
    ],
    'base types': ['class A {};', 'class A : public B {};', 'base types changed: A'],
    include: ['', '#include <vector>', 'include added: vector'],
    'syntax error': ['void f() { g(); }', 'void f() { g(; }', 'parse error at line 1'],
  },
});
