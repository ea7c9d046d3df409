(method_invocation object: (_)? @value name: (_) @name arguments: (_) @arguments) @call
(object_creation_expression type: (_) @type arguments: (_) @arguments) @new
(explicit_constructor_invocation constructor: (_) @type arguments: (_) @arguments) @new
(field_access object: (_) @value field: (_) @name) @member
(field_access object: (_) @type field: (this)) @typed
(array_access array: (_) @value) @index
(cast_expression type: (_) @type) @typed
((class_literal (_) @type) @typed (#set! type "Class<_>"))
((array_creation_expression type: (_) @type) @typed (#set! type "_[]"))
((binary_expression [(string_literal) (binary_expression (string_literal))] "+") @typed (#set! type "String"))
((binary_expression "+" (string_literal)) @typed (#set! type "String"))
(parenthesized_expression (_) @value) @same
(ternary_expression consequence: (_) @value alternative: (_) @value) @either

[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block)] @scope
(if_statement
  condition: (parenthesized_expression
    [(instanceof_expression name: (_)) (binary_expression (instanceof_expression name: (_)))])) @scope
(method_declaration type: (_) @type name: (_) @name) @function
((method_declaration (modifiers "private")) @function (#set! private))
(annotation_type_element_declaration type: (_) @type name: (_) @name) @function
((constructor_declaration) @constructor (#set! name "#new"))
(lambda_expression body: (_) @value) @function
(type_parameter (type_identifier) @name (type_bound . (_) @type)?) @generic

(formal_parameter type: (_) @type name: (_) @name) @parameter
((spread_parameter (_) @type . (variable_declarator name: (_) @name)) @parameter (#set! type "_[]") (#set! rest))
(lambda_expression parameters: [(identifier) @name @parameter (inferred_parameters (identifier) @name @parameter)])
(local_variable_declaration declarator: (variable_declarator name: (_) @name @variable value: (_)? @value))
(local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @variable))
(resource name: (_) @name @variable value: (_) @value)
(resource type: (_) @type name: (_) @variable)
(enhanced_for_statement name: (_) @name @variable value: (_) @value (#set! take "element"))
(enhanced_for_statement type: (_) @type name: (_) @variable)
(catch_formal_parameter (catch_type) @type name: (_) @name @variable)
(instanceof_expression right: (_) @type name: (_) @name @variable)
(type_pattern (_) @type . (identifier) @name @variable)
(record_pattern_component (_) @type . (identifier) @name @variable)

(class_declaration name: (_) @name superclass: (superclass (_) @extends)?) @class
(record_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(_ interfaces: (super_interfaces (type_list (_) @implements))) @class
(interface_declaration name: (_) @name) @interface
(interface_declaration (extends_interfaces (type_list (_) @extends))) @interface
(annotation_type_declaration name: (_) @name) @interface
(object_creation_expression type: (_) @extends (class_body) @class)
(enum_declaration name: (_) @extends (enum_body (enum_constant body: (_) @class)))

(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name @field))
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name @field))
((enum_constant name: (_) @name @field) (#set! type "this"))
(record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @name @function)))
