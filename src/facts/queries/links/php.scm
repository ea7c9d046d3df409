(function_call_expression function: (_) @value) @call
(member_call_expression object: (_) @value name: (_) @name) @call
(nullsafe_member_call_expression object: (_) @value name: (_) @name) @call
(scoped_call_expression scope: (_) @value name: (_) @name) @call
(object_creation_expression . [(name) (qualified_name)] @type) @new
(member_access_expression object: (_) @value name: (_) @name) @member
(nullsafe_member_access_expression object: (_) @value name: (_) @name) @member
(scoped_call_expression scope: (qualified_name) @type @typed)
(parenthesized_expression (_) @value) @same

(function_definition name: (_) @name return_type: (_)? @type) @function
(method_declaration name: (_) @name return_type: (_)? @type) @function
[(anonymous_function) (arrow_function)] @function

(simple_parameter type: (_)? @type name: (_) @name) @parameter
(variadic_parameter name: (_) @name) @parameter
(property_promotion_parameter type: (_)? @type name: (_) @name) @parameter
(property_promotion_parameter type: (_) @type name: (variable_name (name) @name @property))
(assignment_expression left: (variable_name) @name @variable right: (_) @value)
(foreach_statement "as" [(variable_name) @name @variable (pair (variable_name) @name @variable)])
(catch_clause type: (_) @type name: (_) @name @variable)
(property_declaration type: (_)? @type (property_element name: (variable_name (name) @name @field)))
(assignment_expression
  left: (member_access_expression object: (_) @_object name: (name) @name @property) right: (_) @value
  (#eq? @_object "$this"))

(class_declaration name: (_) @name) @class
(trait_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(anonymous_class) @class
(_ body: (declaration_list (use_declaration [(name) (qualified_name)] @extends))) @class
(_ (base_clause (_) @extends)) @class
(_ (class_interface_clause (_) @implements)) @class
(interface_declaration name: (_) @name) @interface
