[(comment) (multiline_comment)] @comment
[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @literal
(import_declaration (identifier) @import) @wrapper

[(function_body) (computed_property) (willset_didset_block) (lambda_literal) (statements)] @body
[(class_body) (enum_class_body) (protocol_body)] @members
(attribute) @decorator
[(type_parameters) (type_constraints)] @generics
(inheritance_specifier) @bases
(parameter) @parameters
(parameter name: (simple_identifier) @parameter)

(class_declaration name: (_) @name) @class
(class_declaration "struct" name: (_) @name) @struct
(class_declaration "enum" name: (_) @name) @enum
(class_declaration "extension" name: (_) @name) @extension
(protocol_declaration name: (_) @name) @interface
(typealias_declaration name: (type_identifier) @name) @type
(typealias_declaration "=" (_) @datatype)
(associatedtype_declaration name: (type_identifier) @name) @type

(function_declaration "func" . _ @name) @function
(function_declaration default_value: (_) @parameters)
(function_declaration "->" . (_) @datatype)
(protocol_function_declaration "func" . _ @name) @method
(protocol_function_declaration "->" . (_) @datatype)
(init_declaration "init" @name) @constructor
(init_declaration default_value: (_) @parameters)
(deinit_declaration "deinit" @name) @method
(subscript_declaration "subscript" @name) @method

; One statement may declare several properties or cases, each followed by its own type.
[(property_declaration) (enum_entry)] @wrapper
(property_declaration name: (pattern) @name @variable)
(source_file (property_declaration (value_binding_pattern "let") name: (pattern) @name @constant))
(property_declaration (type_annotation) @datatype.after)
(property_declaration value: (_) @body)
(protocol_property_declaration name: (pattern (simple_identifier) @name) (type_annotation) @datatype) @field
(enum_entry name: (simple_identifier) @name @member)
(enum_entry raw_value: (_) @body)
(enum_type_parameters) @parameters.after
