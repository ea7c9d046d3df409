; Read after c.scm.

(raw_string_literal) @literal
((using_declaration [(identifier) (qualified_identifier)] @import) (#set! path))

[(reference_declarator) (template_declaration) (friend_declaration)] @wrapper
(template_parameter_list) @generics
(base_class_clause) @bases
(field_declaration_list (access_specifier) @section)
[(field_initializer_list) (lambda_expression)] @body
(field_declaration declarator: (field_identifier) default_value: (_) @body)
[(template_declaration) (friend_declaration)] @indirect

((namespace_definition name: (_)? @name body: (_) @members) @namespace (#set! name "(unnamed)"))
(class_specifier name: (_) @name body: (_)) @class
(alias_declaration name: (_) @name type: (_) @datatype) @type
(concept_definition name: (_) @name) @type

(function_declarator
  declarator: [(field_identifier) (qualified_identifier) (destructor_name) (operator_name) (template_function)] @name) @function
(operator_cast "operator" @name) @method
(reference_declarator [(identifier) @name @variable (field_identifier) @name @field])
(init_declarator declarator: (qualified_identifier) @name @variable)
