(call receiver: (_)? @value method: (_) @name) @call
((call receiver: [(constant) (scope_resolution) (self)] @type method: (_) @_method) @new (#eq? @_method "new"))
; A bare word is a call unless a variable has that name.
(body_statement (identifier) @name @call)
(then (identifier) @name @call)
(scope_resolution scope: (_) @value name: (_) @name) @member
(parenthesized_statements (_) @value .) @same

[(block) (do_block) (lambda)] @scope
(method name: (_) @name) @function
(singleton_method name: (_) @name) @function

(method_parameters [(identifier) @name @parameter (_ name: (identifier) @name @parameter)])
(block_parameters [(identifier) @name @parameter (_ name: (identifier) @name @parameter)])
(lambda_parameters [(identifier) @name @parameter (_ name: (identifier) @name @parameter)])
(assignment left: [(identifier) (constant)] @name @variable right: (_) @value)
(operator_assignment left: (identifier) @name @variable)
(left_assignment_list (identifier) @name @variable)
(exception_variable (identifier) @name @variable)
(assignment left: (instance_variable) @name @property right: (_) @value)

(class name: (_) @name superclass: (superclass (_) @extends)?) @class
(module name: (_) @name) @class
((class body: (body_statement (call !receiver method: (_) @_method arguments: (argument_list [(constant) (scope_resolution)] @extends)))) @class
  (#any-of? @_method "include" "extend" "prepend"))
((module body: (body_statement (call !receiver method: (_) @_method arguments: (argument_list [(constant) (scope_resolution)] @extends)))) @class
  (#any-of? @_method "include" "extend" "prepend"))
