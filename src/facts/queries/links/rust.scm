(call_expression function: (_) @value arguments: (_) @arguments) @call
(generic_function function: (_) @value) @same
(generic_type type: (_) @value) @same
(field_expression value: (_) @value field: (_) @name) @member
(scoped_identifier path: (_) @value name: (_) @name) @member
(struct_expression name: (_) @type) @typed
(try_expression (_) @value) @await
(await_expression (_) @value) @same
(reference_expression value: (_) @value) @same
(parenthesized_expression (_) @value) @same
(index_expression . (_) @value) @index

[(block) (for_expression) (if_expression) (while_expression) (match_arm)] @scope
(function_item name: (_) @name return_type: (_)? @type) @function
(function_signature_item name: (_) @name return_type: (_)? @type) @function
(closure_expression) @function
(type_parameter name: (_) @name bounds: (trait_bounds . (_) @type)?) @generic

(parameter pattern: (_) @name type: (_) @type) @parameter
(closure_parameters (identifier) @name @parameter)
(let_declaration pattern: (identifier) @name @variable type: (_)? @type value: (_)? @value)
(for_expression pattern: (identifier) @name @variable value: (_) @value (#set! take "element"))
(tuple_pattern (identifier) @name @variable)
(tuple_struct_pattern type: (_) (identifier) @name @variable)
(field_pattern [(shorthand_field_identifier) (identifier)] @name @variable)
(match_pattern . (identifier) @name @variable (#match? @name "^[a-z]"))
(ref_pattern (identifier) @name @variable)
(mut_pattern (identifier) @name @variable)
(reference_pattern (identifier) @name @variable)
(let_condition
  pattern: (tuple_struct_pattern type: (_) @_variant (identifier) @variable) value: (_) @value
  (#any-of? @_variant "Some" "Ok") (#set! take "await"))

(struct_item name: (_) @name) @class
(enum_item name: (_) @name) @class
(union_item name: (_) @name) @class
(trait_item name: (_) @name) @interface
(trait_item bounds: (trait_bounds (_) @extends)) @interface
(type_item name: (_) @name type: (_) @type) @alias
(mod_item name: (_) @name body: (_)) @namespace
(impl_item trait: (_)? @implements type: (_) @owner) @extension
(field_declaration name: (_) @name type: (_) @type) @field
