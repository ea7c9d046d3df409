[(line_comment) (multiline_comment)] @comment
[(string_literal) (character_literal)] @literal
(package_header (identifier) @package)
((import_header) @import (#set! path))

[(function_body) (anonymous_initializer) (lambda_literal) (object_literal) (property_delegate) (getter)
 (constructor_delegation_call) (value_arguments) (statements)] @body
[(class_body) (enum_class_body)] @members
(annotation) @decorator
[(type_parameters) (type_constraints)] @generics
(delegation_specifier) @bases
[(function_value_parameters) (primary_constructor)] @parameters
(parameter . (simple_identifier) @parameter)
(class_parameter (simple_identifier) @parameter ":")

(class_declaration (type_identifier) @name) @class
(class_declaration "interface" (type_identifier) @name) @interface
(class_declaration "enum" (type_identifier) @name) @enum
(object_declaration (type_identifier) @name) @object
((companion_object (type_identifier)? @name) @object (#set! name "Companion"))
(type_alias (type_identifier) @name "=" (_) @datatype) @type
(enum_entry (simple_identifier) @name) @member

(function_declaration (simple_identifier) @name) @function
(function_declaration (function_value_parameters) [(user_type) (nullable_type) (function_type)] @datatype)
((secondary_constructor) @constructor (#set! name "constructor"))

(property_declaration (variable_declaration (simple_identifier) @name)) @variable
(source_file (property_declaration (binding_pattern_kind "val") (variable_declaration (simple_identifier) @name)) @constant)
(property_declaration "=" (_) @body)
(variable_declaration ":" (_) @datatype)
(setter (modifiers) @modifier.after "set" @modifier.after)

; The grammar wants a line end before the closing brace; Kotlin does not.
[(class_body) (enum_class_body)] @lenient

; The grammar takes some annotated classes for expressions, and reports no error.
(source_file (prefix_expression (annotation)) @misread)
