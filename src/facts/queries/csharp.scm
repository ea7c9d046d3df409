[(comment) (preproc_region) (preproc_endregion)] @comment
[(string_literal) (verbatim_string_literal) (raw_string_literal) (character_literal) (string_content)] @literal
(namespace_declaration name: (_) @package)
(file_scoped_namespace_declaration name: (_) @package)
(using_directive !name [(identifier) (qualified_name) (generic_name) (alias_qualified_name)] @import)
(using_directive name: (_) @alias "=" (_) @import)

[(block) (arrow_expression_clause) (constructor_initializer) (argument_list)] @body
[(declaration_list) (enum_member_declaration_list)] @members
[(preproc_if) (global_statement)] @indirect
(attribute_list) @decorator
[(type_parameter_list) (type_parameter_constraints_clause)] @generics
(base_list) @bases
[(parameter_list) (bracketed_parameter_list)] @parameters
(parameter name: (_) @parameter)

(class_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(struct_declaration name: (_) @name) @struct
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(delegate_declaration type: (_) @datatype name: (_) @name) @type
((enum_member_declaration name: (_) @name value: (_)? @body) @member (#set! public))

(method_declaration returns: (_) @datatype name: (_) @name) @method
(local_function_statement type: (_) @datatype name: (_) @name) @function
(constructor_declaration name: (_) @name) @constructor
((destructor_declaration) @method (#set! name "Finalize"))
(operator_declaration type: (_) @datatype "operator" @name) @method
(conversion_operator_declaration "operator" @name type: (_) @datatype) @method
(indexer_declaration type: (_) @datatype "this" @name) @method

(property_declaration type: (_) @datatype name: (_) @name value: (_)? @body) @field
(event_declaration type: (_) @datatype name: (_) @name) @field
(field_declaration (variable_declaration type: (_) @datatype)) @wrapper
(event_field_declaration (variable_declaration type: (_) @datatype)) @wrapper
(variable_declarator name: (_) @name) @field
(variable_declarator "=" (_) @body)
