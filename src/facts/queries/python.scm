(comment) @comment
(string_content) @literal
[(block) (tuple)] @block
(expression_statement . (string) @comment .)

(import_statement name: [(dotted_name) @import (aliased_import name: (_) @import alias: (_) @alias)])
(import_from_statement module_name: (_) @import name: (_) @specifiers)
(import_from_statement module_name: (_) @import (wildcard_import) @specifiers)
(future_import_statement "__future__" @import name: (_) @specifiers)
(assignment left: (identifier) @_list right: [(list) (tuple)] @exports (#eq? @_list "__all__") (#set! complete))
(augmented_assignment left: (identifier) @_list right: [(list) (tuple)] @exports (#eq? @_list "__all__"))

[(if_statement) (try_statement)] @indirect
(decorator) @decorator
(parameters [
  (identifier) @parameter
  (list_splat_pattern) @parameter
  (dictionary_splat_pattern) @parameter
  (typed_parameter . (identifier) @parameter)
  (default_parameter name: (_) @parameter)
  (typed_default_parameter name: (_) @parameter)])

(function_definition
  name: (_) @name
  type_parameters: (_)? @generics
  parameters: (_) @parameters
  return_type: (_)? @datatype
  body: (_) @body) @function
(class_definition
  name: (_) @name
  type_parameters: (_)? @generics
  superclasses: (_)? @bases
  body: (_) @members) @class
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)]) right: (_) @datatype) @type

(assignment left: (identifier) @name type: (_)? @datatype right: (_)? @body) @variable
((assignment left: (identifier) @name type: (_)? @datatype right: (_)? @body) @constant
  (#match? @name "^[A-Z][A-Z0-9_]+$"))
(assignment left: (pattern_list (identifier) @name @variable))
(assignment left: (identifier) @name right: (lambda parameters: (_)? @parameters body: (_) @body)) @function

; What a script does when it is run is not its interface.
[(for_statement) (while_statement) (with_statement)] @body
((if_statement condition: (comparison_operator . (identifier) @_left) consequence: (_) @body)
  (#eq? @_left "__name__"))
