(call_expression . (_) @value (call_suffix (value_arguments "(")? @arguments)) @call
(call_expression . (_) @value (call_suffix (value_arguments "["))) @index
(constructor_expression constructed_type: (_) @type) @new
(navigation_expression target: (_) @value suffix: (navigation_suffix suffix: (_) @name)) @member
(try_expression expr: (_) @value) @same
(await_expression expr: (_) @value) @same
(postfix_expression target: (_) @value) @same
(value_argument value: (_) @value) @same
(as_expression (_) @type .) @typed

[(statements) (for_statement) (if_statement) (switch_entry) (catch_block)] @scope
(function_declaration "func" . (simple_identifier) @name) @function
(function_declaration "->" . (_) @type) @function
(protocol_function_declaration "func" . (simple_identifier) @name) @function
(protocol_function_declaration "->" . (_) @type) @function
((init_declaration) @constructor (#set! name "init"))
[(lambda_literal) (subscript_declaration)] @function
(type_parameter . (type_identifier) @name (user_type)? @type) @generic

(parameter (simple_identifier) @name . ":" (_) @type .) @parameter
(function_declaration (parameter) @parameter . "=" (#set! optional))
(lambda_parameter (simple_identifier) @name) @parameter
(pattern (simple_identifier) @name) @variable
(property_declaration name: (pattern) @variable . (type_annotation) @type)
(property_declaration name: (pattern) @variable . value: (_) @value)
(protocol_property_declaration name: (pattern) @variable (type_annotation) @type)
(for_statement item: (pattern) @variable collection: (_) @value (#set! take "element"))
; `if let` and `guard let`. To name those statements would make the query take seconds to compile.
(_ (value_binding_pattern) . (simple_identifier) @name @variable . "=" . (_) @value)

(class_declaration name: (type_identifier) @name) @class
(class_declaration (inheritance_specifier) @base) @class
(class_declaration "extension" name: (_) @owner) @extension
(protocol_declaration name: (_) @name) @interface
(protocol_declaration (inheritance_specifier) @extends) @interface
(typealias_declaration name: (type_identifier) @name "=" (_) @type) @alias
