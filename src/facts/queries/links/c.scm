; C, and the base of C++.

(call_expression function: (_) @value arguments: (_) @arguments) @call
(field_expression argument: (_) @value field: (_) @name) @member
(parenthesized_expression (_) @value) @same
(pointer_expression argument: (_) @value) @same

[(compound_statement) (for_statement)] @scope
(preproc_function_def name: (_) @name) @function
(function_definition
  type: (_)? @type
  declarator: [(function_declarator declarator: (_) @name) (_ (function_declarator declarator: (_) @name))
               (_ (_ (function_declarator declarator: (identifier) @name)))]) @function
(declaration
  type: (_) @type
  declarator: [(function_declarator declarator: (identifier) @name) (_ (function_declarator declarator: (identifier) @name))] @function)

(parameter_declaration type: (_) @type declarator: [(identifier) @name (_ (identifier) @name)]) @parameter
(declaration
  type: (_) @type
  declarator: [(identifier) @name @variable (pointer_declarator (identifier) @name @variable)
               (init_declarator declarator: [(identifier) @name @variable (_ (identifier) @name @variable)])])
(field_declaration type: (_) @type declarator: [(field_identifier) @name @field (pointer_declarator (field_identifier) @name @field)])
(parenthesized_declarator (pointer_declarator declarator: (_) @name @variable))

(struct_specifier name: (_)? @name body: (_)) @class
(union_specifier name: (_)? @name body: (_)) @class
(type_definition type: (_) @type declarator: (type_identifier) @name @alias)
