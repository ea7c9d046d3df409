(command name: (command_name (word) @name)) @call
(function_definition name: (_) @name) @function
