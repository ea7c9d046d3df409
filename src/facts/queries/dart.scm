[(comment) (documentation_comment)] @comment
(string_literal) @literal

(import_specification [(configurable_uri (uri) @import) (uri) @import])
(import_specification (configurable_uri (uri) @import) (identifier) @alias)
(import_specification (configurable_uri (uri) @import) (combinator) @specifiers)
(configuration_uri (uri) @import @indirect)
(library_export (configurable_uri (uri) @import.reexport))
(library_export (configurable_uri (uri) @import.reexport) (combinator) @specifiers)
(part_directive (uri) @import.part)
(part_of_directive [(uri) (dotted_identifier_list)] @import.library)

; A body follows its signature. What stands before the body's code, such as `async`, joins the head.
(function_body (_) @body.after)
[(initializers) (redirection)] @body
[(class_body) (extension_body) (enum_body)] @members
[(method_signature) (declaration) (static_final_declaration_list) (initialized_identifier_list)] @wrapper

(annotation) @decorator
(type_parameters) @generics
[(superclass) (interfaces) (mixins) (mixin_application)] @bases
[(formal_parameter_list) (representation_declaration)] @parameters
(formal_parameter [(identifier) @parameter (constructor_param (identifier) @parameter) (super_formal_parameter (identifier) @parameter)])

; A type is a row of siblings, not one node.
[(type_identifier) (void_type) (type_arguments) (nullable_type) (function_type) (record_type)] @datatype
(program [(type_identifier) (type_arguments) (nullable_type) (function_type) (record_type)] @datatype.before)
(program [(const_builtin) (final_builtin)] @modifier.before)

(function_signature name: (_) @name) @function
(getter_signature name: (_) @name) @function
(setter_signature name: (_) @name) @function
((operator_signature) @method (#set! name "operator"))

; A named constructor goes by its last name.
(constructor_signature (identifier) @name . (formal_parameter_list)) @constructor
(constant_constructor_signature (identifier) @name . (formal_parameter_list)) @constructor
(factory_constructor_signature (identifier) @name . (formal_parameter_list)) @constructor
(redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list)) @constructor

(static_final_declaration . (identifier) @name) @constant
(static_final_declaration "=" (_) @body)
(initialized_identifier . (identifier) @name) @variable
(initialized_identifier "=" (_) @body)
(identifier_list (identifier) @name @variable)

(class_definition [name: (_) @name (mixin_application_class . (identifier) @name)]) @class
(mixin_declaration (identifier) @name) @trait
((extension_declaration name: (_)? @name) @extension (#set! name "(unnamed)"))
(extension_type_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @enum
(enum_constant name: (_) @name) @member
(enum_constant (argument_part) @body)
(type_alias (type_identifier) @name . (formal_parameter_list)) @type
(type_alias "typedef" . (type_identifier) @name "=") @type
