; TypeScript, TSX and JavaScript, and the scripts of Astro, Vue and Svelte.

[(comment) (html_comment)] @comment
[(string_fragment) (regex_pattern)] @literal

[(export_statement) (lexical_declaration) (variable_declaration) (ambient_declaration)] @wrapper
[(statement_block) (arguments) (switch_body) (for_statement)] @body
(array (object) @body)
(arrow_function body: (_) @body)
[(class_body) (interface_body) (enum_body)] @members
(ambient_declaration) @indirect

(formal_parameters) @parameters
(arrow_function parameter: (_) @parameters)
(required_parameter pattern: (_) @parameter)
(optional_parameter pattern: (_) @parameter)
[(type_annotation) (asserts_annotation) (type_predicate_annotation)] @datatype
(type_parameters) @generics
[(class_heritage) (extends_type_clause)] @bases
(decorator) @decorator

; Functions and variables

(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(function_signature name: (_) @name) @function

(variable_declarator name: (identifier) @name value: (_)? @members) @variable
(lexical_declaration "const" (variable_declarator name: (identifier) @name value: (_)? @members) @constant)
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)]) @function
(variable_declarator
  name: (identifier) @name
  value: [(satisfies_expression (parenthesized_expression (arrow_function)))
          (as_expression (parenthesized_expression (arrow_function)))]) @function
((variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: (_) @_callee
    arguments: (arguments . [(arrow_function) (function_expression) (call_expression)]) @head)) @function
  (#match? @_callee "^(React\\.)?(memo|forwardRef)$"))
(variable_declarator name: (identifier) @name value: (class)) @class
(variable_declarator name: [(object_pattern) (array_pattern)] value: (_) @body) @members

; A script that is wrapped in a function declares things there.
(expression_statement
  .
  [(call_expression . (parenthesized_expression . (_ body: (statement_block) @members @indirect)))
   (parenthesized_expression . (call_expression . (function_expression body: (_) @members @indirect)))
   (unary_expression (call_expression . (function_expression body: (_) @members @indirect)))])

; Types

(class_declaration name: (_) @name) @class
(abstract_class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(type_alias_declaration name: (_) @name value: (_) @datatype) @type
(type_alias_declaration name: (_) @name value: (object_type) @members) @type
(internal_module name: (_) @name body: (_) @members) @namespace
(module name: (_) @name body: (_)? @members) @namespace
((ambient_declaration (statement_block) @members) @namespace (#set! name "global"))

; Members

(method_definition name: (_) @name) @method
(method_signature name: (_) @name) @method
(abstract_method_signature name: (_) @name) @method
((call_signature) @method (#set! name "()"))
((construct_signature) @method (#set! name "new"))
((index_signature) @field (#set! name "[]"))
(property_signature name: (_) @name) @field
(public_field_definition name: (_) @name value: (_)? @body) @field
((public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @method (#set! field))
(enum_body name: (_) @name @member)
(enum_assignment name: (_) @name value: (_) @body) @member

(pair key: (_) @name value: (_) @members) @field
(pair key: (_) @name value: [(arrow_function) (function_expression)]) @method
(shorthand_property_identifier) @name @field

; `app.use = function …` and `Pool.prototype.acquire = function …`
((assignment_expression
  left: (member_expression
    object: [(identifier) @owner (member_expression object: (identifier) @owner)]
    property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)]) @method
  (#not-eq? @owner "module"))

; Imports

(import_statement source: (_) @import)
(import_statement (import_clause (named_imports) @specifiers) source: (_) @import)
(import_statement (import_clause (namespace_import (identifier) @alias)) source: (_) @import)
(import_statement (import_clause (identifier) @alias) source: (_) @import (#set! specifier "default"))
(import_require_clause (identifier) @alias source: (_) @import)
(call_expression function: (import) arguments: (arguments . [(string) (template_string)] @import.dynamic))
(call_expression function: (identifier) @_callee arguments: (arguments . (string) @import @indirect) (#eq? @_callee "require"))
(variable_declarator
  name: (object_pattern) @specifiers
  value: (call_expression function: (identifier) @_callee arguments: (arguments . (string) @import))
  (#eq? @_callee "require"))

; Exports

(export_statement "*" @specifiers source: (_) @import.reexport)
(export_statement (export_clause) @specifiers source: (_) @import.reexport)
(export_statement (namespace_export (_) @alias) source: (_) @import.reexport)
(export_statement (export_clause) @exports !source)
(export_statement value: (_) @value @constant (#not-match? @constant "^[\\w$]+$") (#set! name "default") (#set! public))
(export_statement
  value: [(arrow_function) @function (function_expression) @function (generator_function) @function (class) @class]
  (#set! name "default") (#set! public))
(export_statement value: (identifier) @exports (#set! as "default"))
(export_statement "=" (identifier) @exports (#set! as "default"))
(export_statement "=" (object) @value @constant (#set! name "default") (#set! public))
(export_statement (_ (variable_declarator name: [(object_pattern) (array_pattern)] @exports)))
(export_statement
  value: (call_expression function: (identifier) @_callee arguments: (arguments . (object)) @head)
  (#match? @_callee "^define"))

; CommonJS

((assignment_expression
  left: (member_expression object: (_) @_target property: (_) @name)
  right: (_) @members) @constant @indirect
  (#any-of? @_target "exports" "module.exports") (#set! public))
((assignment_expression
  left: (member_expression object: (_) @_target property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)]) @function @indirect
  (#any-of? @_target "exports" "module.exports") (#set! public))
((assignment_expression
  left: (member_expression object: (_) @_target property: (_) @name)
  right: (class)) @class @indirect
  (#any-of? @_target "exports" "module.exports") (#set! public))
((assignment_expression
  left: (member_expression object: (_) @_target property: (_) @alias)
  right: (identifier) @exports) @indirect
  (#any-of? @_target "exports" "module.exports"))
((assignment_expression
  left: (member_expression) @_target
  right: (identifier) @exports) @indirect
  (#eq? @_target "module.exports") (#set! as "default"))
((assignment_expression
  left: (member_expression) @_target
  right: [(call_expression) (new_expression) (array) (member_expression)] @constant @value) @indirect
  (#eq? @_target "module.exports") (#set! name "default") (#set! public))
((assignment_expression
  left: (member_expression) @_target
  right: [(arrow_function) @function (function_expression) @function (class) @class]) @indirect
  (#eq? @_target "module.exports") (#set! name "default") (#set! public))
((assignment_expression
  left: (member_expression) @_target
  right: (object [
    (shorthand_property_identifier) @exports
    (spread_element) @exports
    (pair key: (_) @alias value: (identifier) @exports)
    (pair key: (_) @name value: (_) @members) @constant])) @indirect
  (#eq? @_target "module.exports") (#set! public))
((assignment_expression
  left: (member_expression) @_target
  right: (object [
    (method_definition name: (_) @name)
    (pair key: (_) @name value: [(arrow_function) (function_expression)])] @function)) @indirect
  (#eq? @_target "module.exports") (#set! public))
