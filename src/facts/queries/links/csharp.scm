(invocation_expression function: (_) @value arguments: (_) @arguments) @call
(object_creation_expression type: (_) @type arguments: (_)? @arguments) @new
(constructor_initializer ["base" "this"] @type (argument_list) @arguments) @new
(variable_declaration type: (_) @type (variable_declarator (implicit_object_creation_expression (argument_list) @arguments) @new))
(generic_name . (identifier) @value) @same
(member_access_expression expression: _ @value name: [(identifier) @name (generic_name . (identifier) @name)]) @member
(conditional_access_expression
  condition: (_) @value
  (member_binding_expression name: [(identifier) @name (generic_name . (identifier) @name)])) @member
(element_access_expression expression: (_) @value) @index
(await_expression (_) @value) @await
(cast_expression type: (_) @type) @typed
(as_expression right: (_) @type) @typed
(parenthesized_expression (_) @value) @same
(postfix_unary_expression (_) @value) @same
(argument (_) @value .) @same

[(block) (for_statement) (foreach_statement) (catch_clause) (using_statement) (switch_section)] @scope
(method_declaration returns: (_) @type name: (_) @name) @function
(local_function_statement type: (_) @type name: (_) @name) @function
((constructor_declaration) @constructor (#set! name "#new"))
[(lambda_expression) (anonymous_method_expression) (operator_declaration) (indexer_declaration) (delegate_declaration)] @function
(type_parameter name: (_) @name) @generic

(parameter type: (_)? @type name: (_) @name) @parameter
((parameter "=") @parameter (#set! optional))
(parameter_list type: (_) @type name: (_) @name @parameter (#set! rest))
(implicit_parameter) @name @parameter
; An extension method.
((parameter (modifier) @_modifier) @variable (#eq? @_modifier "this"))
((method_declaration parameters: (parameter_list . (parameter (modifier) @_modifier type: (_) @owner))) @function
  (#eq? @_modifier "this"))
(variable_declarator name: (_) @name @variable)
(variable_declarator name: (_) @variable "=" (_) @value)
(variable_declaration type: (_) @type (variable_declarator name: (_) @variable))
(foreach_statement left: (identifier) @name @variable right: (_) @value (#set! take "element"))
(foreach_statement type: (_) @type left: (identifier) @variable)
(declaration_pattern type: (_) @type name: (_) @name @variable)
(declaration_expression type: (_) @type name: (_) @name @variable)
(catch_declaration type: (_) @type name: (_) @name @variable)
(property_declaration type: (_) @type name: (_) @name @field)

(class_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(struct_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(_ (base_list [(identifier) @base (generic_name) @base (qualified_name) @base (primary_constructor_base_type . (_) @base)])) @class
(interface_declaration name: (_) @name) @interface
