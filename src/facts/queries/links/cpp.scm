; Read after c.scm.

(new_expression type: (_) @type arguments: (_)? @arguments) @new
(declaration type: (_) @type declarator: (init_declarator value: [(argument_list) (initializer_list)] @new))
(template_function name: (_) @value) @same
(template_type name: (_) @value) @same
(qualified_identifier scope: (_) @value name: [(identifier) @name (template_function name: (_) @name)]) @member

[(for_range_loop) (catch_clause)] @scope
(lambda_expression) @function
(function_definition
  declarator: [(function_declarator declarator: (qualified_identifier scope: (_) @owner name: (_) @name))
               (_ (function_declarator declarator: (qualified_identifier scope: (_) @owner name: (_) @name)))]) @function
(field_declaration
  type: (_) @type
  declarator: [(function_declarator declarator: (field_identifier) @name) (_ (function_declarator declarator: (field_identifier) @name))] @function)

(optional_parameter_declaration type: (_) @type declarator: [(identifier) @name (_ (identifier) @name)]) @parameter
(for_range_loop type: (_) @type declarator: [(identifier) @name @variable (_ (identifier) @name @variable)])
(field_declaration type: (_) @type declarator: (reference_declarator (field_identifier) @name @field))
(init_declarator declarator: [(identifier) @variable (_ (identifier) @variable)] value: (_) @value)

(namespace_definition name: (_) @name) @namespace
(class_specifier name: (_) @name body: (_)) @class
(_ (base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @extends)) @class
(alias_declaration name: (_) @name type: (_) @type) @alias
