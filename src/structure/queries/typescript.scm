; TypeScript, TSX and JavaScript, and the scripts of Astro, Vue and Svelte.

[(comment) (html_comment)] @comment

[(export_statement) (lexical_declaration) (variable_declaration) (ambient_declaration)] @wrapper
[(statement_block) (arguments) (array) (switch_body) (for_statement)] @body
(arrow_function body: (_) @body)
[(class_body) (interface_body) (enum_body)] @members

(formal_parameters) @parameters
(arrow_function parameter: (_) @parameters @parameter)
(required_parameter pattern: (_) @parameter)
(optional_parameter pattern: (_) @parameter)
[(type_annotation) (asserts_annotation) (type_predicate_annotation)] @type.of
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
(variable_declarator name: (identifier) @name value: (class)) @class
(variable_declarator name: [(object_pattern) (array_pattern)]) @body

; Types

(class_declaration name: (_) @name) @class
(abstract_class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(type_alias_declaration name: (_) @name value: (_) @type.of) @type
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
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @method
(enum_body name: (_) @name @member)
(enum_assignment name: (_) @name value: (_) @body) @member

(pair key: (_) @name value: (_) @members) @field
(pair key: (_) @name value: [(arrow_function) (function_expression)]) @method
(shorthand_property_identifier) @name @field

; Imports

(import_statement source: (_) @import)
(import_statement (import_clause (named_imports) @specifiers) source: (_) @import)
(import_statement (import_clause (namespace_import (identifier) @alias)) source: (_) @import)
(import_statement (import_clause (identifier) @alias) source: (_) @import (#set! specifier "default"))
(import_require_clause (identifier) @alias source: (_) @import)
(call_expression function: (import) arguments: (arguments . (string) @import.dynamic))
(call_expression function: (identifier) @_callee arguments: (arguments . (string) @import) (#eq? @_callee "require"))

; Exports

(export_statement "*" @specifiers source: (_) @import.reexport)
(export_statement (export_clause) @specifiers source: (_) @import.reexport)
(export_statement (namespace_export (_) @alias) source: (_) @import.reexport)
(export_statement (export_clause) @exports !source)
(export_statement "default" declaration: (_ name: (_) @exports) (#set! as "default"))
(export_statement value: (_) @members @constant (#set! name "default"))
(export_statement value: [(arrow_function) (function_expression) (generator_function)] @function (#set! name "default"))
(export_statement value: (class) @class (#set! name "default"))
(export_statement value: (identifier) @exports (#set! as "default"))
