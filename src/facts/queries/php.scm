(comment) @comment
[(string) (encapsed_string) (heredoc) (nowdoc)] @literal
(namespace_definition name: (_) @package)
(namespace_definition body: (_) @members)
((namespace_use_declaration) @import (#set! path))
(require_expression (_) @import.include)
(require_once_expression (_) @import.include)
(include_expression (_) @import.include)
(include_once_expression (_) @import.include)

[(anonymous_function) (arrow_function) (anonymous_class) (property_hook_list)] @body
[(declaration_list) (enum_declaration_list)] @members
(program (if_statement) @indirect)
(attribute_list) @decorator
[(base_clause) (class_interface_clause) (use_declaration)] @bases
(formal_parameters) @parameters
(simple_parameter name: (_) @parameter)

(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(trait_declaration name: (_) @name) @trait
(enum_declaration name: (_) @name) @enum
(enum_case name: (_) @name value: (_)? @body) @member

(function_definition name: (_) @name return_type: (_)? @datatype body: (_) @body) @function
(method_declaration name: (_) @name return_type: (_)? @datatype body: (_)? @body) @method

(property_declaration type: (_)? @datatype) @wrapper
(property_element name: (variable_name (name) @name) default_value: (_)? @body) @field
(const_declaration type: (_)? @datatype) @wrapper
(const_element . (name) @name "=" (_) @body) @constant
(function_call_expression function: (name) @_callee arguments: (arguments . (argument) @name @constant)
  (#eq? @_callee "define"))
