[(line_comment) (block_comment)] @comment
[(string_literal) (raw_string_literal) (char_literal)] @literal

(use_declaration argument: (_) @import (#set! path))
(use_declaration (visibility_modifier) argument: (_) @import.reexport (#set! path))
(extern_crate_declaration name: (_) @import alias: (_)? @alias)
(mod_item name: (_) @import.module !body)
(mod_item (visibility_modifier) name: (_) @exports !body)

; These take the attributes before them, which would otherwise go to the next item.
[(use_declaration) (extern_crate_declaration) (mod_item !body)] @wrapper

(block) @body
(macro_rule right: (_) @body)
[(declaration_list) (field_declaration_list) (enum_variant_list)] @members
(attribute_item) @decorator
[(type_parameters) (where_clause)] @generics
[(parameters) (ordered_field_declaration_list)] @parameters
(parameter pattern: _ @parameter)

(function_item name: (_) @name return_type: (_)? @datatype) @function
(function_signature_item name: (_) @name return_type: (_)? @datatype) @function
(macro_definition name: (_) @name) @macro

(struct_item name: (_) @name) @struct
(union_item name: (_) @name) @struct
(enum_item name: (_) @name) @enum
(trait_item name: (_) @name bounds: (_)? @bases) @trait
(type_item name: (_) @name type: (_) @datatype) @type
(associated_type name: (_) @name) @type
(mod_item name: (_) @name body: (_)) @namespace
(field_declaration name: (_) @name type: (_) @datatype) @field
((enum_variant name: (_) @name value: (_)? @body) @member (#set! public))
(const_item name: (_) @name type: (_) @datatype value: (_)? @body) @constant
(static_item name: (_) @name type: (_) @datatype value: (_)? @body) @variable

(impl_item trait: (_) @bases)
((impl_item type: (_) @name) @implementation (#set! public))
((impl_item type: (generic_type type: (_) @name)) @implementation (#set! public))
((impl_item type: (reference_type type: [(type_identifier) @name (generic_type type: (_) @name)])) @implementation
  (#set! public))

; A macro called outside any function may declare anything, so all of its arguments count.
(macro_invocation macro: (_) @name (token_tree) @parameters) @invocation
