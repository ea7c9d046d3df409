; C, and the base of C++. A name sits at the heart of its declarators, so each of these is a wrapper.

(comment) @comment
[(string_literal) (char_literal)] @literal
(preproc_include path: [(string_literal) @import.include (identifier) @import.include (system_lib_string) @import.system])

[(preproc_if) (preproc_ifdef) (linkage_specification) (type_definition)] @indirect
(preproc_def name: (_) @name value: (_) @body) @constant
(preproc_function_def name: (_) @name parameters: (_) @parameters value: (_)? @body) @macro

[(pointer_declarator) (array_declarator) (parenthesized_declarator) (function_declarator)] @wrapper
(init_declarator value: (_) @body) @wrapper
(function_definition type: (_)? @datatype) @wrapper
(declaration type: (_)? @datatype) @wrapper
(field_declaration type: (_) @datatype) @wrapper
(type_definition type: (_) @datatype) @wrapper

(compound_statement) @body
(function_definition body: (_) @body.after)
[(field_declaration_list) (enumerator_list)] @members
(parameter_list) @parameters
(parameter_declaration declarator: [(identifier) @parameter (_ (identifier) @parameter) (_ (_ (identifier) @parameter))])

(function_declarator declarator: (identifier) @name) @function

(declaration declarator: (identifier) @name @variable)
(init_declarator declarator: (identifier) @name @variable)
(field_declaration declarator: (field_identifier) @name @field)
(type_definition declarator: [(type_identifier) (primitive_type)] @name @type)
(function_declarator declarator: (type_identifier) @name @type)
(pointer_declarator
  declarator: [(identifier) @name @variable (field_identifier) @name @field (type_identifier) @name @type])
(array_declarator
  declarator: [(identifier) @name @variable (field_identifier) @name @field (type_identifier) @name @type])

((struct_specifier name: (_)? @name body: (_)) @struct (#set! name "(unnamed)"))
((union_specifier name: (_)? @name body: (_)) @struct (#set! name "(unnamed)"))
((enum_specifier name: (_)? @name body: (_)) @enum (#set! name "(unnamed)"))
(enumerator name: (_) @name value: (_)? @body) @member

; `typedef struct { … } Name`
(type_definition
  type: [(struct_specifier !name body: (_)) @struct (union_specifier !name body: (_)) @struct (enum_specifier !name body: (_)) @enum]
  .
  declarator: (type_identifier) @name)
