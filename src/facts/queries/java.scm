[(line_comment) (block_comment)] @comment
[(string_literal) (character_literal)] @literal
(package_declaration [(identifier) (scoped_identifier)] @package)
((import_declaration) @import (#set! path))

[(block) (constructor_body)] @body
[(class_body) (interface_body) (enum_body) (annotation_type_body)] @members
[(annotation) (marker_annotation)] @decorator
(type_parameters) @generics
[(superclass) (super_interfaces) (extends_interfaces) (permits)] @bases
(formal_parameters) @parameters
(formal_parameter name: (_) @parameter)

(class_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(annotation_type_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
((enum_constant name: (_) @name arguments: (_)? @body) @member (#set! public))
((module_declaration name: (_) @name) @namespace (#set! public))

(method_declaration type: (_) @datatype name: (_) @name) @method
(annotation_type_element_declaration type: (_) @datatype name: (_) @name) @method
(constructor_declaration name: (_) @name) @constructor
(compact_constructor_declaration name: (_) @name) @constructor

(field_declaration type: (_) @datatype) @wrapper
(field_declaration declarator: (variable_declarator name: (_) @name value: (_)? @body) @field)
(constant_declaration type: (_) @datatype) @wrapper
(constant_declaration declarator: (variable_declarator name: (_) @name value: (_)? @body) @constant)
