; What may be a route. routes/go.ts decides.
((call_expression function: (selector_expression field: (field_identifier) @route.verb)) @route
  (#any-of? @route.verb
    "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "CONNECT" "TRACE"
    "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "Connect" "Trace"
    "Any" "Handle" "HandleFunc" "Method" "MethodFunc" "Add" "Match"))
