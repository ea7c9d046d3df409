(comment) @comment
[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @literal
(package_clause (package_identifier) @package)
(import_spec name: (_)? @alias path: (_) @import)

[(block) (literal_value)] @body
(type_parameter_list) @generics
(function_type) @datatype
(parameter_declaration (identifier) @parameter)

(function_declaration name: (_) @name parameters: (_) @parameters result: (_)? @datatype) @function
(method_elem name: (_) @name parameters: (_) @parameters result: (_)? @datatype) @method

; What a method calls its receiver is its own business.
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [
        (type_identifier) @owner
        (generic_type type: (_) @owner)
        (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])]))
  name: (_) @name
  parameters: (_) @parameters
  result: (_)? @datatype) @method
(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @body)))

(type_alias name: (_) @name type: (_) @datatype) @type
(type_spec name: (_) @name type: (_) @datatype) @type
(type_spec name: (_) @name type: (struct_type) @members) @struct
(type_spec name: (_) @name type: (interface_type) @members) @interface
(interface_type (type_elem) @bases)
(field_declaration !name) @bases
(field_declaration name: (_) type: (_) @datatype) @wrapper
(field_declaration (field_identifier) @name @field)

(const_spec type: (_)? @datatype value: (_)? @body) @wrapper
(const_spec (identifier) @name @constant)
(var_spec type: (_)? @datatype value: (_)? @body) @wrapper
(var_spec (identifier) @name @variable)

; The grammar wants a line end before the closing bracket; Go does not.
[(const_declaration) (var_spec_list) (type_declaration)] @lenient
