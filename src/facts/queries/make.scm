(comment) @comment
; The shell gets these lines, and ignores them.
((recipe_line) @comment (#match? @comment "^[@+-]*\\s*#[^\\n]*\\s*$"))
