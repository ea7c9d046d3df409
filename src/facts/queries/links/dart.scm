; A chain such as `a.b().c` is a row of siblings, so each link applies to the one before it.

((selector) @same (#set! postfix))
(selector . [(unconditional_assignable_selector) (conditional_assignable_selector) (argument_part)] @value) @same
((cascade_section) @same (#set! postfix))
((argument_part (type_arguments)? @generics (arguments) @arguments) @call (#set! postfix))
((unconditional_assignable_selector (identifier) @name) @member (#set! postfix))
((conditional_assignable_selector (identifier) @name) @member (#set! postfix))
((cascade_selector (identifier) @name) @member (#set! postfix))
((unconditional_assignable_selector (index_selector)) @index (#set! postfix))
(new_expression [(type_identifier) (identifier)] @type (arguments) @arguments) @new
(const_object_expression [(type_identifier) (identifier)] @type (arguments) @arguments) @new
(constructor_invocation [(type_identifier) (identifier)] @type (arguments) @arguments) @new
(initializer_list_entry [(super) (identifier)] @type (arguments) @arguments) @new
(redirection [(this) (identifier)] @type (arguments) @arguments) @new
(await_expression (_) @value .) @await
(unary_expression . (await_expression) @value) @same
(parenthesized_expression (_) @value .) @same
(argument (_) @value .) @same
(named_argument (label (identifier) @name) (_) @value .) @labelled
(conditional_expression (_) @value . ":" (_) @value .) @either
(if_null_expression (_) @value . "??" (_) @value .) @either
; The grammar reads `f<T>(x)` as two comparisons, which Dart does not allow in a row.
(relational_expression
  (relational_expression (_) @value . (relational_operator))
  [(parenthesized_expression) (record_literal)] @arguments) @call
(type_cast_expression (type_cast [(type_identifier) (type_arguments)] @type)) @typed
(list_literal) @list

[(block) (for_statement) (for_element) (switch_statement_case) (switch_expression_case) (function_type)] @scope
(function_signature [(type_identifier) (type_arguments) (function_type)] @type) @function
(function_signature name: (_) @name) @function
(getter_signature [(type_identifier) (type_arguments) (function_type)] @type) @getter
(getter_signature name: (_) @name) @getter
[(setter_signature) (operator_signature) (function_expression)] @function
([(constructor_signature) (constant_constructor_signature) (factory_constructor_signature)
  (redirecting_factory_constructor_signature)] @constructor (#set! name "#new"))
(constructor_signature "." . (identifier) @name) @constructor
(constant_constructor_signature "." . (identifier) @name) @constructor
(factory_constructor_signature "." . (identifier) @name) @constructor
(redirecting_factory_constructor_signature "." . (identifier) @name . (formal_parameter_list)) @constructor
[(function_body) (initializers) (redirection)] @continuation
(type_parameter . (type_identifier) @name (type_bound . (_) @type)?) @generic
(_
  . (type_test_expression . (identifier) @name . (type_test (is_operator) @_is . (type_identifier) @type))
  consequence: (_) @narrowing
  (#eq? @_is "is"))

(formal_parameter (identifier) @name) @parameter
(formal_parameter [(type_identifier) (type_arguments) (function_type)] @type) @parameter
((formal_parameter [(constructor_param (this) @value (identifier) @name) (super_formal_parameter (super) @value (identifier) @name)])
  @parameter (#set! take "key"))
(optional_formal_parameters (formal_parameter) @parameter (#set! optional))
(initialized_variable_definition name: (_) @name @variable)
(initialized_variable_definition name: (_) @variable "=" (_) @value .)
(initialized_variable_definition [(type_identifier) (type_arguments) (function_type)] @type name: (_) @variable)
; To name `for_loop_parts` or `if_statement` would double the time that the query takes to compile.
(_ name: (identifier) @name @variable "in" value: (_) @value (#set! take "element"))
(_ (type_identifier) @type name: (identifier) @variable "in")
(catch_parameters (identifier) @name @variable)
(try_statement (type_identifier) @type . (catch_clause (catch_parameters . (identifier) @variable)))
(variable_pattern (type_identifier)? @type (identifier) @name @variable)
(pattern_variable_declaration (_ (constant_pattern (identifier) @name @variable)))

(initialized_identifier . (identifier) @name) @field
(static_final_declaration . (identifier) @name) @field
(initialized_identifier "=" (_) @value .) @field
(static_final_declaration "=" (_) @value .) @field
(declaration
  [(type_identifier) (type_arguments) (function_type)] @type
  (_ [(initialized_identifier) (static_final_declaration)] @field))
(program (type_identifier) @type . (_ [(initialized_identifier) (static_final_declaration)] @field))

(type_alias . (type_identifier) @name "=") @alias
(type_alias "=" [(type_identifier) (type_arguments) (function_type)] @type) @alias
(class_definition name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(extension_type_declaration name: (_) @name) @class
(mixin_declaration (identifier) @name) @class
(mixin_declaration (type_identifier) @extends) @class
(_ (superclass (mixins [(type_identifier) (type_arguments)] @extends))) @class
(_ (superclass [(type_identifier) (type_arguments)] @extends)) @class
(_ (interfaces [(type_identifier) (type_arguments)] @implements)) @class
((enum_constant name: (_) @name) @field (#set! type "this"))
(extension_declaration class: (type_identifier) @owner) @extension
