(call_expression . (_) @value (call_suffix (value_arguments)? @arguments)) @call
(constructor_invocation (user_type) @type (value_arguments) @arguments) @new
(navigation_expression . (_) @value (navigation_suffix (simple_identifier) @name)) @member
(indexing_expression . (_) @value) @index
(as_expression (_) @type .) @typed
(postfix_expression . (_) @value) @same
(parenthesized_expression (_) @value) @same
(value_argument (_) @value .) @same
(elvis_expression . (_) @value) @same

[(statements) (for_statement) (catch_block) (when_expression) (function_type)] @scope
(function_declaration (simple_identifier) @name) @function
(function_declaration (function_value_parameters) . [(user_type) (nullable_type)] @type) @function
(function_declaration (function_body "=" (_) @value)) @function
(function_declaration [(user_type) (nullable_type)] @owner . (simple_identifier)) @function
[(lambda_literal) (anonymous_function) (secondary_constructor)] @function
(type_parameter (type_identifier) @name (user_type)? @type) @generic

(parameter . (simple_identifier) @name (_) @type) @parameter
(function_value_parameters (parameter) @parameter . "=" (#set! optional))
(class_parameter (simple_identifier) @name ":" . (_) @type) @field
(variable_declaration . (simple_identifier) @name) @variable
(variable_declaration ":" (_) @type) @variable
(property_declaration (variable_declaration) @variable "=" (_) @value)
(for_statement (variable_declaration) @variable . (_) @value (#set! take "element"))
(catch_block (simple_identifier) @name @variable (user_type) @type)

(class_declaration (type_identifier) @name) @class
(class_declaration "interface") @interface
(object_declaration (type_identifier) @name) @class
(object_literal) @class
(class_declaration (delegation_specifier [(user_type) @base (_ . (user_type) @base)])) @class
(class_declaration "interface" (delegation_specifier)) @interface
(object_declaration (delegation_specifier [(user_type) @base (_ . (user_type) @base)])) @class
(object_literal (delegation_specifier [(user_type) @base (_ . (user_type) @base)])) @class
(type_alias (type_identifier) @name "=" (_) @type) @alias
((enum_entry (simple_identifier) @name @field) (#set! type "this"))
