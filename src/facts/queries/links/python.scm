(call function: (_) @value arguments: (_) @arguments) @call
(decorator [(identifier) (attribute)] @value) @call
((call function: (identifier) @value) @same (#eq? @value "super"))
((call function: (_) @_callee arguments: (argument_list . (_) @type)) @typed (#match? @_callee "^(\\w+\\.)?cast$"))
(attribute object: (_) @value attribute: (_) @name) @member
(subscript value: (_) @value) @index
(await (_) @value) @await
(parenthesized_expression . (_) @value) @same
(keyword_argument name: (_) @name value: (_) @value) @labelled
(assignment right: (_) @value) @same
(boolean_operator left: (_) @value "or" right: (_) @value) @either
(conditional_expression . (_) @value "else" (_) @value) @either
(list) @list
[(expression_list) (tuple)] @tuple

[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(function_definition name: (_) @name return_type: (_)? @type) @function
((decorated_definition (decorator (_) @_decorator) definition: (function_definition) @getter)
  (#match? @_decorator "(^|[._])property$"))
(lambda body: (_) @value) @function
(return_statement (_) @value) @result
(if_statement
  condition: (call function: (_) @_callee arguments: (argument_list . (identifier) @name . [(identifier) (attribute)] @type))
  consequence: (_) @narrowing
  (#eq? @_callee "isinstance"))

(parameters (identifier) @name @parameter)
((parameters . (identifier) @parameter) (#eq? @parameter "self") (#set! type "Self") (#set! optional))
((parameters . (identifier) @parameter) (#eq? @parameter "cls") (#set! type "type[Self]") (#set! optional))
(lambda_parameters (identifier) @name @parameter)
(typed_parameter . (identifier) @name type: (_) @type) @parameter
((default_parameter name: (_) @name) @parameter (#set! optional))
((typed_default_parameter name: (_) @name type: (_) @type) @parameter (#set! optional))
((list_splat_pattern (identifier) @name) @parameter (#set! rest))
((dictionary_splat_pattern (identifier) @name) @parameter (#set! rest))

(assignment left: (identifier) @name @variable type: (_)? @type right: (_)? @value)
(named_expression name: (_) @name @variable value: (_) @value)
(pattern_list (identifier) @name @variable)
(tuple_pattern (identifier) @name @variable)
(assignment left: (pattern_list (identifier) @variable) right: (_) @value (#set! take "item"))
(for_statement left: (identifier) @name @variable right: (_) @value (#set! take "element"))
(for_in_clause left: (identifier) @name @variable right: (_) @value (#set! take "element"))
(for_statement left: (pattern_list (identifier) @variable) right: (_) @value (#set! take "element item"))
(for_in_clause left: (pattern_list (identifier) @variable) right: (_) @value (#set! take "element item"))
(as_pattern_target (identifier) @name @variable)
(with_item (as_pattern . (_) @value (as_pattern_target (identifier) @variable)) (#set! take "enter"))
(except_clause (as_pattern . (_) @type (as_pattern_target (identifier) @variable)))

(case_pattern (dotted_name . (identifier) @name @variable .))
(keyword_pattern (dotted_name . (identifier) @name @variable .))
(case_pattern (as_pattern (identifier) @name @variable))
(splat_pattern (identifier) @name @variable)

(import_from_statement module_name: (_) @name @module)
(import_statement (aliased_import name: (_) @name @module))
((import_statement (aliased_import name: (_) @value alias: (_) @name @variable)) (#set! local))
((import_from_statement
  module_name: (_) @value
  name: [(dotted_name) @name @variable (aliased_import name: (_) @key alias: (_) @name @variable)])
  (#set! take "key") (#set! local))

(class_definition name: (_) @name) @class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @extends)) @class
(assignment
  left: (attribute object: (identifier) @_object attribute: (_) @name @property) type: (_)? @type right: (_)? @value
  (#eq? @_object "self"))
