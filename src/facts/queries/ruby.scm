(comment) @comment
[(string_content) (heredoc_content)] @literal
(call . (identifier) @_callee . (argument_list . (string) @import) (#any-of? @_callee "require" "load"))
(call . (identifier) @_callee . (argument_list . (string) @import.include) (#eq? @_callee "require_relative"))
(call . (identifier) @_callee . (argument_list . (simple_symbol) . (string) @import @indirect) (#eq? @_callee "autoload"))

(module name: (_) @name body: (_)? @members) @module
(class name: (_) @name superclass: (_)? @bases body: (_)? @members) @class
(singleton_class body: (_) @members) @wrapper
(assignment left: (constant) @name right: (_) @members) @constant

(method name: (_) @name parameters: (_)? @parameters body: (_)? @body) @function
(singleton_method name: (_) @name parameters: (_)? @parameters body: (_)? @body) @function
(method_parameters [
  (identifier) @parameter
  (optional_parameter name: (_) @parameter)
  [(splat_parameter name: (_)) (hash_splat_parameter name: (_)) (block_parameter name: (_))] @parameter])
[(if) (unless) (if_modifier) (unless_modifier) (begin) (do_block) (block) (singleton_class) (alias)] @indirect
(alias name: (_) @name) @function

; Ruby declares the rest by calling methods.
(body_statement (identifier) @section (#any-of? @section "private" "protected" "public" "module_function"))
((call . (identifier) @_callee . (argument_list . [(constant) (scope_resolution)])) @bases
  (#any-of? @_callee "include" "extend" "prepend"))
((call . (identifier) @_callee . (argument_list . [(method) (singleton_method)])) @wrapper @indirect
  (#match? @_callee "^(private|protected|public|module_function)"))
((call . (identifier) @_callee . (argument_list . (simple_symbol))) @modifier
  (#match? @_callee "^(private|protected|public|module_function)"))
((call . (identifier) @_callee . (argument_list (simple_symbol) @name @field)) @wrapper
  (#match? @_callee "^attr(_reader|_writer|_accessor)?$"))
((call . (identifier) @_callee . (argument_list . (simple_symbol) @name) block: (_)? @body) @function @indirect
  (#any-of? @_callee "define_method" "alias_method"))
