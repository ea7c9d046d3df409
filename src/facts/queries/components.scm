; Read after typescript.scm: a component's properties and events in Vue and Svelte.

((call_expression function: (identifier) @name arguments: (arguments) @head @parameters) @invocation
  (#match? @name "^define(Props|Emits|Model|Slots|Expose)$"))
((call_expression function: (identifier) @_callee arguments: (arguments . (call_expression)) @head)
  (#eq? @_callee "withDefaults"))
((variable_declarator
  name: (object_pattern) @parameters
  value: (call_expression function: (identifier) @name) @head) @invocation
  (#eq? @name "$props"))
