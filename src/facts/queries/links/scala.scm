(call_expression function: (_) @value arguments: (_) @arguments) @call
(instance_expression . [(type_identifier) (stable_type_identifier) (generic_type)] @type) @new
(generic_function function: (_) @value) @same
(field_expression value: (_) @value field: (_) @name) @member
(parenthesized_expression (_) @value) @same

[(block) (indented_block) (for_expression) (case_clause)] @scope
(function_definition name: (_) @name return_type: (_)? @type) @function
(function_declaration name: (_) @name return_type: (_)? @type) @function
(lambda_expression) @function
(type_parameters name: (_) @name @generic)

(parameter name: (_) @name type: (_) @type) @parameter
((parameter default_value: (_)) @parameter (#set! optional))
(lambda_expression parameters: (identifier) @name @parameter)
(binding name: (_) @name type: (_)? @type) @parameter
(class_parameter name: (_) @name type: (_) @type) @field
(val_definition pattern: (identifier) @name @variable type: (_)? @type value: (_) @value)
(var_definition pattern: (identifier) @name @variable type: (_)? @type value: (_) @value)
(val_declaration name: (identifier) @name @variable type: (_) @type)
(enumerator . (identifier) @name @variable)
(case_clause pattern: (identifier) @name @variable)
(case_class_pattern pattern: (identifier) @name @variable)
(tuple_pattern (identifier) @name @variable)
(typed_pattern pattern: (identifier) @name @variable type: (_) @type)

(class_definition name: (_) @name) @class
(object_definition name: (_) @name) @class
(enum_definition name: (_) @name) @class
(instance_expression . (_) @extends (template_body) @class)
(_ extend: (extends_clause type: [(type_identifier) (stable_type_identifier) (generic_type)] @base)) @class
(trait_definition name: (_) @name) @interface
(type_definition name: (_) @name type: (_) @type) @alias
