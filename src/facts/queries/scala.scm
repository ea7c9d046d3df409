[(comment) (block_comment)] @comment
[(string) (interpolated_string) (character_literal)] @literal
(indented_block) @block
(package_clause name: (_) @package)
((import_declaration) @import (#set! path))
((export_declaration) @import.reexport (#set! path))

[(block) (case_block) (lambda_expression) (arguments) (colon_argument) (instance_expression)] @body
[(template_body) (enum_body) (with_template_body)] @members
(annotation) @decorator
(type_parameters) @generics
[(extends_clause) (derives_clause) (self_type)] @bases
[(parameters) (class_parameters)] @parameters
(class_definition name: (_) (access_modifier) @parameters)
(parameter name: (_) @parameter)
(class_parameter name: (_) @parameter)

(class_definition name: (_) @name) @class
(trait_definition name: (_) @name) @trait
(object_definition name: (_) @name) @object
(package_object name: (_) @name) @object
(enum_definition name: (_) @name) @enum
(simple_enum_case name: (_) @name) @member
(full_enum_case name: (_) @name) @member
(type_definition name: (_) @name type: (_)? @datatype) @type
((extension_definition) @extension (#set! name "extension"))
((given_definition name: (_)? @name return_type: (_) @datatype body: (_)? @members) @constant (#set! name "given"))

(function_definition name: (_) @name return_type: (_)? @datatype body: (_) @body) @function
(function_declaration name: (_) @name return_type: (_)? @datatype) @function

(val_definition pattern: (_) @name type: (_)? @datatype value: (_) @body) @variable
(var_definition pattern: (_) @name type: (_)? @datatype value: (_) @body) @variable
(val_declaration type: (_) @datatype) @wrapper
(val_declaration name: (identifier) @name @variable)
(var_declaration type: (_) @datatype) @wrapper
(var_declaration name: (identifier) @name @variable)
