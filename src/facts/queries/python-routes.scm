; What may be a route. routes/python.ts decides.
((decorator (call function: (attribute attribute: (identifier) @route.verb)) @route)
  (#any-of? @route.verb "get" "post" "put" "patch" "delete" "head" "options" "trace" "route" "api_route"))
((call function: [(identifier) @route.verb (attribute attribute: (identifier) @route.verb)]) @route
  (#any-of? @route.verb "add_url_rule" "add_api_route" "path" "re_path" "url" "register"))
