; Read after typescript.scm. An element with a plain lower-case name is HTML.

((jsx_opening_element name: (_) @value) @call (#not-match? @value "^[a-z][\\w-]*$"))
((jsx_self_closing_element name: (_) @value) @call (#not-match? @value "^[a-z][\\w-]*$"))
