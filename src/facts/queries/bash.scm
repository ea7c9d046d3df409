(comment) @comment
[(string) (raw_string) (ansi_c_string) (heredoc_body)] @literal

(function_definition name: (_) @name body: (_) @body) @function

(command name: (command_name) @_command . argument: (_) @import.include (#any-of? @_command "source" "."))
