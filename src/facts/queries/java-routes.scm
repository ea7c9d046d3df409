; What may be a route. routes/java.ts decides.
([(annotation name: (_) @route.verb) (marker_annotation name: (_) @route.verb)] @route
  (#match? @route.verb "(^|\\.)(Get|Post|Put|Patch|Delete|Request)Mapping$"))
