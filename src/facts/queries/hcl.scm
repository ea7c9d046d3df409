(comment) @comment
(template_literal) @literal
