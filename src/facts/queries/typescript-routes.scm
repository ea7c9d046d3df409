; What may be a route. routes/javascript.ts decides.
((call_expression function: (member_expression property: (property_identifier) @route.verb)) @route
  (#any-of? @route.verb "get" "post" "put" "patch" "delete" "head" "options" "all" "on" "route"))
((decorator (call_expression function: (identifier) @route.verb) @route)
  (#any-of? @route.verb "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All" "Sse"))
