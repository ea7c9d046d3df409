; TypeScript, TSX and JavaScript.

; Expressions

(call_expression function: (_) @value type_arguments: (_)? @generics arguments: (_) @arguments) @call
(new_expression constructor: (_) @type type_arguments: (_)? @type arguments: (_)? @arguments) @new
(call_expression function: (super) @type) @new
(decorator [(identifier) (member_expression)] @value) @call
(member_expression object: (_) @value property: (_) @name) @member
(subscript_expression object: (_) @value) @index
(await_expression (_) @value) @await
(parenthesized_expression . (_) @value) @same
(non_null_expression (_) @value) @same
(satisfies_expression . (_) @value) @same
(assignment_expression right: (_) @value) @same
(as_expression . (_) @value "const") @same
(as_expression (_) . (_) @type .) @typed
(binary_expression left: (_) @value operator: ["??" "||"] right: (_) @value) @either
(ternary_expression consequence: (_) @value alternative: (_) @value) @either
(array) @list
(call_expression function: (import) arguments: (arguments . (string) @name)) @module
((call_expression function: (identifier) @_callee arguments: (arguments . (string) @name)) @module
  (#eq? @_callee "require"))

; Functions and scopes

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body) (function_type)] @scope
((function_declaration name: (_) @name return_type: (_)? @type) @function (#set! unbound))
((generator_function_declaration name: (_) @name return_type: (_)? @type) @function (#set! unbound))
(function_signature name: (_) @name return_type: (_)? @type) @function
([(function_expression return_type: (_)? @type) (generator_function)] @function (#set! unbound))
(function_expression name: (_) @name @variable)
(arrow_function return_type: (_)? @type body: (_) @value) @function
(return_statement (_) @value) @result
(type_parameter name: (_) @name constraint: (constraint (_) @type)?) @generic
(if_statement
  condition: (parenthesized_expression (binary_expression left: (identifier) @name "instanceof" right: (_) @type))
  consequence: (_) @narrowing)

; Variables

(arrow_function parameter: (_) @name @parameter)
(required_parameter pattern: (_) @name type: (_)? @type value: (_)? @value) @parameter
((required_parameter value: (_)) @parameter (#set! optional))
((required_parameter pattern: (rest_pattern (_))) @parameter (#set! rest))
((optional_parameter pattern: (_) @name type: (_)? @type) @parameter (#set! optional))
(required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name @property type: (_) @type)
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name @property type: (_) @type)
(variable_declarator name: (identifier) @name @variable type: (_)? @type value: (_)? @value)
((variable_declaration (variable_declarator name: (identifier) @variable)) (#set! hoisted))
(catch_clause parameter: (identifier) @name @variable)
(for_in_statement left: (identifier) @name @variable)
(for_in_statement left: (identifier) @name @variable "of" right: (_) @value (#set! take "element"))

(shorthand_property_identifier_pattern) @name @variable
(pair_pattern value: (identifier) @name @variable)
(assignment_pattern left: (identifier) @name @variable)
(rest_pattern (identifier) @name @variable)
(array_pattern (identifier) @name @variable)
(variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @name @variable
    (pair_pattern key: (_) @key value: (identifier) @name @variable)])
  value: (_) @value
  (#set! take "key"))
(variable_declarator name: (array_pattern (identifier) @name @variable) value: (_) @value (#set! take "item"))

; Types and members

(class_declaration name: (_) @name) @class
(abstract_class_declaration name: (_) @name) @class
(class "class") @class
(_ (class_heritage (extends_clause value: (_) @extends type_arguments: (_)? @extends))) @class
(_ (class_heritage (implements_clause (_) @implements))) @class
(interface_declaration name: (_) @name) @interface
(interface_declaration (extends_type_clause type: (_) @extends)) @interface
(object_type) @interface
(type_alias_declaration name: (_) @name value: (_) @type) @alias
(enum_declaration name: (_) @name) @class
(internal_module name: (_) @name body: (_)) @namespace
(object) @object

((method_definition name: (_) @name return_type: (_)? @type) @function (#set! unbound))
(method_signature name: (_) @name return_type: (_)? @type) @function
(abstract_method_signature name: (_) @name return_type: (_)? @type) @function
(method_definition "get") @getter
((call_signature return_type: (_)? @type) @function (#set! name "()"))
((index_signature type: (_) @type) @field (#set! name "#index"))
(property_signature name: (_) @name type: (_)? @type) @field
(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value) @field
; Most values are literals, which lead nowhere.
((pair key: (_) @name value: (_) @value) @field (#not-match? @value "^['\"`0-9]|^(true|false|null)$"))
(shorthand_property_identifier) @name @value @field
(assignment_expression left: (member_expression object: (this) property: (_) @name @property) right: (_) @value)

; `app.use = function …` and `Pool.prototype.acquire = function …`
(program (expression_statement (assignment_expression
  left: (member_expression
    object: [(identifier) @owner (member_expression object: (identifier) @owner property: (_) @_prototype)]
    property: (_) @name)
  right: [(function_expression) (arrow_function)] @function))
  (#not-any-of? @owner "module" "exports") (#eq? @_prototype "prototype"))

; Exports, other than those of a declaration under its own name

(export_statement (export_clause (export_specifier name: (_) @value alias: (_) @name) @export) !source)
(export_statement (export_clause (export_specifier name: (_) @value @name !alias) @export) !source)
((export_statement "default" [value: (_) @value declaration: (_ name: (_) @value)]) @export (#set! name "default"))
((export_statement "=" (_) @value) @export (#set! name "default"))
((assignment_expression left: (member_expression object: (_) @_target property: (_) @name @export) right: (_) @value)
  (#any-of? @_target "exports" "module.exports"))
((assignment_expression left: (member_expression property: (_) @export) @_target right: (_) @value)
  (#eq? @_target "module.exports") (#set! name "default"))
