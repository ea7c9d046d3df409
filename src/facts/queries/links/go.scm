(source_file (comment) @name @variable (#match? @name "^//go:build "))

(call_expression function: (_) @value type_arguments: (_)? @generics arguments: (_) @arguments) @call
((call_expression function: (identifier) @_callee arguments: (argument_list . (_) @type)) @typed
  (#any-of? @_callee "new" "make"))
((call_expression function: (_) @_callee arguments: (argument_list . (_) @value)) @same
  (#any-of? @_callee "append" "sync.OnceValue" "sync.OnceValues"))
; The grammar reads `f[T](x)` as a conversion.
(type_conversion_expression type: (_) @type) @typed
(type_conversion_expression type: (generic_type type: (_) @value type_arguments: (_) @generics)) @call
(qualified_type package: (_) @value name: (_) @name) @member
(selector_expression operand: (_) @value field: (_) @name) @member
(composite_literal type: (_) @type) @typed
(type_assertion_expression type: (_) @type) @typed
(index_expression operand: (_) @value) @index
(unary_expression operator: "<-" operand: (_) @value) @index
(unary_expression operator: ["&" "*"] operand: (_) @value) @same
(slice_expression operand: (_) @value) @same
(parenthesized_expression (_) @value) @same
(expression_list) @tuple

[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement) (expression_case)
 (default_case) (communication_case) (function_type)] @scope
(function_declaration name: (_) @name result: (_)? @type) @function
(func_literal result: (_)? @type) @function
(method_elem name: (_) @name result: (_)? @type) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name result: (_)? @type) @function
(type_parameter_declaration name: (_) @name @generic type: (_) @type)

(parameter_declaration name: (_) @name @variable type: (_) @type)
(_ parameters: (parameter_list [
  (parameter_declaration name: (_) @parameter)
  (parameter_declaration !name type: (_) @type) @parameter]))
((variadic_parameter_declaration name: (_)? @name type: (_) @type) @parameter (#set! type "[]_") (#set! rest))
(var_spec name: (_) @name @variable type: (_) @type)
(var_spec name: (_) @name @variable !type value: (_) @value (#set! take "result"))
(const_spec name: (_) @name @variable type: (_)? @type)
(short_var_declaration left: (expression_list (identifier) @name @variable) right: (_) @value (#set! take "result"))
(receive_statement left: (expression_list (identifier) @name @variable) ":=" right: (_) @value (#set! take "result"))
(range_clause left: (expression_list (identifier) @name @variable) ":=")
(range_clause left: (expression_list (_) . (identifier) @name @variable) ":=" right: (_) @value (#set! take "element"))
(type_switch_statement alias: (expression_list (identifier) @name) (default_case) @narrowing)
(type_switch_statement alias: (expression_list (identifier) @name) (type_case type: (_) @type) @narrowing)

(type_alias name: (_) @name type: (_) @type) @alias
[(struct_type) (interface_type)] @interface
(type_spec name: (_) @name type: (_) @type) @class
(type_spec type: (struct_type) @body) @class
(type_spec type: (interface_type) @body) @interface
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @extends)))) @class
(type_spec type: (interface_type (type_elem . (_) @extends .))) @interface
(field_declaration name: (_) @name @field type: (_) @type)
(field_declaration
  !name
  type: [(type_identifier) @name (qualified_type name: (_) @name) (generic_type type: (_) @name)] @type) @field
