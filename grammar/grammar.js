/**
 * @file UE-Angelscript and plain AngelScript, with lambdas.
 * @license MIT
 */

/// <reference types="tree-sitter-cli/dsl" />
// @ts-check

// The compiler's order, which is not C's: bitwise operators bind tighter than comparisons.
// https://www.angelcode.com/angelscript/sdk/docs/manual/doc_operator_precedence.html
const PREC = {
  assignment: 1, // and `?:`, whose last operand may be an assignment
  or: 2,
  and: 3,
  equality: 4,
  relational: 5,
  bitOr: 6,
  bitXor: 7,
  bitAnd: 8,
  shift: 9,
  additive: 10,
  multiplicative: 11,
  power: 12,
  prefix: 13,
  postfix: 14,
};

/** @type {[number, string[]][]} */
const BINARY_OPERATORS = [
  [PREC.or, ['||', 'or']],
  [PREC.and, ['&&', 'and']],
  [PREC.equality, ['==', '!=', 'is', '!is', '^^', 'xor']],
  [PREC.relational, ['<', '<=', '>', '>=']],
  [PREC.bitOr, ['|']],
  [PREC.bitXor, ['^']],
  [PREC.bitAnd, ['&']],
  [PREC.shift, ['<<', '>>', '>>>']],
  [PREC.additive, ['+', '-']],
  [PREC.multiplicative, ['*', '/', '%']],
  [PREC.power, ['**']],
];

const ASSIGNMENT_OPERATORS = ['=', '+=', '-=', '*=', '/=', '%=', '**=', '&=', '|=', '^=', '<<=', '>>=', '>>>='];

const PRIMITIVE_TYPES = [
  'void', 'bool', 'float', 'double',
  'int', 'int8', 'int16', 'int32', 'int64',
  'uint', 'uint8', 'uint16', 'uint32', 'uint64',
];

// Keywords in both dialects. Reserving them stops a half-typed line from taking the next one as a name.
const RESERVED = [
  ...PRIMITIVE_TYPES, 'auto', 'break', 'case', 'class', 'const', 'continue', 'default', 'do', 'else', 'enum',
  'false', 'for', 'if', 'import', 'namespace', 'private', 'protected', 'return', 'switch', 'true', 'while',
];

// Every other keyword is a name wherever the keyword cannot stand. These lists are for places where both can.
const NAMES_IN_EXPRESSIONS = ['cast', 'Cast', 'fallthrough', 'float32', 'float64', 'foreach', 'function', 'not', 'try', 'using'];
const NAMES_AFTER_TYPES = ['and', 'is', 'or', 'xor'];
const NAMES_OF_TYPES = ['access', 'asset', 'delegate', 'event', 'local', 'struct'];

// One token, so that `Name[` need not wait to learn whether it is an index or an array's type.
const EMPTY_BRACKETS = /\[\s*\]/;

// `repeat` costs a hidden node for each item, so the first few items of the commonest lists are spelt out.
const UNROLLED = 4;

export default grammar({
  name: 'angelscript',

  word: $ => $.identifier,

  // Real code opens and closes `#if` in the middle of statements, so directives cannot be structure.
  extras: $ => [
    // Named apart, tabs and spaces are the first thing that the generated lexer tests for.
    /\t+/,
    / +/,
    /[\s\uFEFF]/,
    $.comment,
    $.if_directive,
    $.elif_directive,
    $.else_directive,
    $.endif_directive,
    $.directive,
  ],

  // See src/scanner.c.
  externals: $ => [
    $._string_line_break,
    $._unclosed_interpolation,
    $._declaration_ahead,
    $._in_function,
  ],

  reserved: {
    global: () => RESERVED,
    none: () => [],
  },

  supertypes: $ => [$.declaration, $.statement, $.expression, $.type],

  inline: $ => [
    $._base_type, $._inner_end, $._member, $._name, $._outer_block, $._string, $._type_identifier, $._type_name,
    $._value, $._value_type, $._variable_name, $._word,
  ],

  conflicts: $ => [
    // A type or a value: `A & B`, `A < B`.
    [$.type, $.expression],
    [$.reference_type, $.expression],
    [$.template_type, $.expression],
    [$.array_type, $.expression],
    [$.member_expression, $._template_name],
    [$.type, $._anonymous_parameter],
    [$.import_path, $.scoped_identifier],

    // `Type Name(...)` is a function or a variable.
    [$.parameter_list, $.argument_list],
    [$._unnamed_parameter, $.named_argument],
    [$.primitive_type, $.void_argument],
    [$.type, $.typed_initializer_list],

    // A keyword or a name.
    [$.struct_definition, $.type],
    [$.asset_definition, $.type],
    [$.delegate_declaration, $.type],
    [$.access_declaration, $.type],
    [$.modifier, $._external],
    [$.modifier, $.type],
    [$.modifier, $.scoped_identifier],
    [$.scoped_identifier],
    [$.primitive_type, $.expression],
    [$.primitive_type, $._anonymous_parameter],
    [$.anonymous_function, $.expression],
    [$.foreach_statement, $.expression],
  ],

  rules: {
    source_file: $ => repeat(choice($.declaration, ';', $._declaration_ahead)),

    // Declarations

    declaration: $ => choice(
      $.namespace_definition,
      $.class_definition,
      $.struct_definition,
      $.interface_definition,
      $.enum_definition,
      $.asset_definition,
      $.function_definition,
      $.function_declaration,
      $.virtual_property,
      alias($._field_declaration, $.variable_declaration),
      $.delegate_declaration,
      $.funcdef_declaration,
      $.typedef_declaration,
      $.using_declaration,
      $.import_declaration,
      $.function_import,
      $.export_declaration,
    ),

    namespace_definition: $ => seq(
      'namespace',
      field('name', choice($.identifier, $.scoped_identifier)),
      field('body', $.namespace_body),
    ),

    namespace_body: $ => seq('{', repeat(choice($.declaration, ';', $._declaration_ahead)), '}'),

    class_definition: $ => seq(
      optional($._prefixes),
      'class',
      optional('@'),
      field('name', alias($.identifier, $.type_identifier)),
      optional(field('parameters', $.type_parameter_list)),
      optional(field('bases', $.base_list)),
      choice(field('body', $.class_body), ';'),
    ),

    struct_definition: $ => seq(
      optional($._prefixes),
      'struct',
      field('name', alias($.identifier, $.type_identifier)),
      optional(field('parameters', $.type_parameter_list)),
      optional(field('bases', $.base_list)),
      field('body', $.class_body),
    ),

    interface_definition: $ => seq(
      optional($._prefixes),
      'interface',
      field('name', alias($.identifier, $.type_identifier)),
      optional(field('bases', $.base_list)),
      choice(field('body', $.interface_body), ';'),
    ),

    // Only an engine's declarations have these.
    type_parameter_list: $ => seq('<', commaSeparated(seq(optional('class'), alias($.identifier, $.type_identifier))), '>'),

    base_list: $ => seq(':', commaSeparated($._type_name)),

    class_body: $ => seq('{', repeat(choice(
      $.function_definition,
      $.function_declaration,
      $.constructor_definition,
      $.destructor_definition,
      $.virtual_property,
      alias($._field_declaration, $.variable_declaration),
      $.default_statement,
      $.access_declaration,
      $.delegate_declaration,
      $.funcdef_declaration,
      ';',
      $._declaration_ahead,
    )), '}'),

    interface_body: $ => seq('{', repeat(choice($.function_declaration, $.virtual_property, ';')), '}'),

    enum_definition: $ => seq(
      optional($._prefixes),
      'enum',
      optional('class'),
      field('name', alias($.identifier, $.type_identifier)),
      optional(seq(':', field('type', choice($.primitive_type, $._type_name)))),
      choice(field('body', $.enum_body), ';'),
    ),

    enum_body: $ => seq('{', optional(trailingCommaSeparated($.enumerator)), '}'),

    enumerator: $ => seq(
      field('name', $.identifier),
      optional(alias($._enumerator_macro, $.macro)),
      optional(seq('=', field('value', $.expression), optional(alias($._enumerator_macro, $.macro)))),
    ),

    asset_definition: $ => seq(
      'asset',
      field('name', $.identifier),
      'of',
      field('type', $._type_name),
      choice(field('body', $._outer_block), ';'),
    ),

    function_definition: $ => seq(...functionHead($), field('body', $._outer_block)),

    // Outside an interface the compiler reads `Type Name(...);` as a variable whenever it can.
    function_declaration: $ => choice(
      prec.dynamic(-2, seq(...functionHead($), ';')),
      prec.dynamic(2, seq(optional($._prefixes), alias($._external, $.modifier), ...functionHead($), ';')),
    ),

    _external: () => 'external',

    constructor_definition: $ => seq(
      optional($._prefixes),
      field('name', choice($.identifier, keywordsAs($.identifier, NAMES_OF_TYPES))),
      field('parameters', $.parameter_list),
      repeat($.function_attribute),
      choice(field('body', $._outer_block), ';'),
    ),

    destructor_definition: $ => seq(
      optional($._prefixes),
      '~',
      field('name', $.identifier),
      field('parameters', $.parameter_list),
      repeat($.function_attribute),
      choice(field('body', $._outer_block), ';'),
    ),

    // Hosts add attributes of their own, so any word will do.
    function_attribute: $ => choice('const', $._word),

    _word: $ => alias($.identifier, 'word'),

    parameter_list: $ => seq('(', shortList($.parameter), ')'),

    parameter: $ => choice(
      seq(
        field('type', choice($.type, alias($._any_reference, $.reference_type))),
        optional('...'),
        optional(field('name', $._variable_name)),
        optional(seq('=', field('default', choice($._value, $.void_argument)))),
      ),
      $._unnamed_parameter,
    ),

    // `Point = Origin` would otherwise be read only as a named argument.
    _unnamed_parameter: $ => prec(PREC.postfix, seq(
      field('type', alias($.identifier, $.type_identifier)), '=', field('default', $._value),
    )),

    virtual_property: $ => seq(
      optional($._prefixes),
      field('type', $.type),
      field('name', $.identifier),
      '{', repeat($.accessor), '}',
    ),

    accessor: $ => seq(
      field('kind', choice('get', 'set')),
      repeat($.function_attribute),
      choice(field('body', $._outer_block), ';'),
    ),

    _field_declaration: $ => seq(optional($._prefixes), ...variables($)),

    default_statement: $ => seq('default', choice(seq($.expression, ';'), $._outer_block)),

    access_declaration: $ => seq(
      'access',
      field('name', $.identifier),
      '=',
      choice('private', 'protected'),
      repeat(seq(',', $.access_grant)),
      ';',
    ),

    access_grant: $ => seq(
      field('name', choice($.identifier, '*')),
      optional(seq('(', optional(trailingCommaSeparated(alias($.identifier, $.access_modifier))), ')')),
    ),

    delegate_declaration: $ => seq(
      optional($._prefixes),
      field('kind', choice('delegate', 'event')),
      ...signatureType($),
    ),

    // The word is legal only after a `delegate`. It parses after an `event` and a `funcdef` too, for a clear error.
    delegate_specifier: () => 'owning',

    funcdef_declaration: $ => seq(optional($._prefixes), 'funcdef', ...signatureType($)),

    typedef_declaration: $ => seq(
      'typedef',
      field('type', $.type),
      // An engine's declarations say in this way how wide its `float` is.
      field('name', alias(choice($.identifier, 'float'), $.type_identifier)),
      ';',
    ),

    using_declaration: $ => seq('using', 'namespace', field('name', choice($.identifier, $.scoped_identifier)), ';'),

    import_declaration: $ => choice(
      seq('import', $._imported_names, optional(seq('from', field('module', $.import_path))), ';'),
      seq('from', field('module', $.import_path), 'import', $._imported_names, ';'),
    ),

    function_import: $ => seq(
      choice('import', seq('from', field('module', $.import_path), 'import')),
      field('type', $.type),
      field('name', $.identifier),
      field('parameters', $.parameter_list),
      repeat($.function_attribute),
      optional(seq('from', field('module', $._string))),
      ';',
    ),

    export_declaration: $ => seq(
      'export', optional($._imported_names), optional(seq('from', field('module', $.import_path))), ';',
    ),

    _imported_names: $ => commaSeparated($.import_path),

    import_path: $ => seq(choice($.identifier, '*'), repeat(seq(choice('.', '::'), choice($.identifier, '*')))),

    // What may stand before a declaration

    _prefixes: $ => repeat1(choice($.macro, $.metadata, $.access_specifier, $.modifier)),

    modifier: () => choice('abstract', 'external', 'final', 'local', 'mixin', 'private', 'protected', 'shared', 'tidy'),

    access_specifier: $ => seq('access', ':', field('name', $.identifier)),

    macro: $ => seq(
      field('name', keywordsAs($.identifier, ['UCLASS', 'UENUM', 'UFUNCTION', 'UINTERFACE', 'UPROPERTY', 'USTRUCT'])),
      field('arguments', $.macro_arguments),
    ),

    _enumerator_macro: $ => seq(field('name', alias('UMETA', $.identifier)), field('arguments', $.macro_arguments)),

    // The engine splits these as text, so they are any balanced run of tokens short of a `;`.
    macro_arguments: $ => seq('(', repeat(choice(
      reserved('none', $.identifier),
      $.number_literal,
      $.string_literal,
      $.character_literal,
      $.macro_arguments,
      $._macro_braces,
      ',',
      '=',
      $._macro_punctuation,
    )), ')'),

    _macro_braces: $ => seq('{', repeat(choice(reserved('none', $.identifier), ',', '=', $._macro_punctuation)), '}'),

    _macro_punctuation: () => /[-+*/%|&!~^<>.:?@\[\]]/,

    metadata: $ => seq('[', repeat(choice($._metadata_text, $.string_literal, $.metadata)), ']'),

    _metadata_text: () => /[^\[\]"\s]+/,

    // Types

    type: $ => choice($._value_type, $.reference_type),

    _value_type: $ => choice($._base_type, $.const_type, $.handle_type, $.array_type),

    _base_type: $ => choice($.primitive_type, $.auto_type, $._type_name, $.template_type),

    _type_name: $ => choice($._type_identifier, alias($.scoped_identifier, $.scoped_type_identifier)),

    _type_identifier: $ => choice(alias($.identifier, $.type_identifier), keywordsAs($.type_identifier, NAMES_OF_TYPES)),

    primitive_type: () => choice(seq(optional('::'), choice(...PRIMITIVE_TYPES)), 'float32', 'float64'),

    auto_type: () => 'auto',

    // Where a list of types and a `>` follow, `Name <` opens a template.
    template_type: $ => prec.dynamic(3, seq(field('name', $._type_name), field('arguments', $.type_argument_list))),

    type_argument_list: $ => seq('<', commaSeparated($._value_type), '>'),

    const_type: $ => prec.right(seq('const', field('type', $._base_type))),

    handle_type: $ => prec.right(seq(field('type', $._value_type), '@', optional('const'))),

    array_type: $ => seq(field('element', $._value_type), alias(EMPTY_BRACKETS, '[]')),

    reference_type: $ => seq(field('type', $._value_type), ...referenceSuffix()),

    _any_reference: $ => seq(optional('const'), field('type', alias('?', $.any_type)), ...referenceSuffix()),

    // Statements

    statement: $ => choice(
      $.block,
      $.variable_declaration,
      $.expression_statement,
      $.if_statement,
      $.for_statement,
      $.range_for_statement,
      $.foreach_statement,
      $.while_statement,
      $.do_statement,
      $.switch_statement,
      $.try_statement,
      $.return_statement,
      $.break_statement,
      $.continue_statement,
      $.fallthrough_statement,
      $.using_declaration,
      $.empty_statement,
    ),

    // A declaration cuts short every block that is still open. The outermost then lacks its `}`, which is the error.
    block: $ => seq('{', shortRepeat($.statement), $._inner_end),

    _inner_end: $ => choice(seq(optional($._in_function), '}'), $._declaration_ahead),

    _outer_block: $ => alias($._function_body, $.block),

    _function_body: $ => seq(
      '{', shortRepeat($.statement), optional($._declaration_ahead), optional($._in_function), '}',
    ),

    variable_declaration: $ => prec.dynamic(1, seq(...variables($))),

    declarator: $ => seq(
      field('name', $._variable_name),
      optional(choice(seq('=', field('value', $._value)), field('arguments', $.argument_list))),
    ),

    expression_statement: $ => seq(choice($.expression, $.void_argument), ';'),

    empty_statement: () => ';',

    if_statement: $ => prec.right(seq(
      'if', '(', field('condition', $.expression), ')',
      field('consequence', $.statement),
      optional(seq('else', field('alternative', $.statement))),
    )),

    for_statement: $ => seq(
      'for', '(',
      choice(field('initializer', choice($.variable_declaration, $.expression_statement)), ';'),
      optional(field('condition', $.expression)), ';',
      optional(commaSeparated(field('update', $.expression))), ')',
      field('body', $.statement),
    ),

    range_for_statement: $ => seq(
      'for', '(', field('variable', $.loop_variable), ':', field('range', $.expression), ')',
      field('body', $.statement),
    ),

    foreach_statement: $ => seq(
      'foreach', '(', commaSeparated(field('variable', $.loop_variable)), ':', field('range', $.expression), ')',
      field('body', $.statement),
    ),

    loop_variable: $ => seq(field('type', $.type), field('name', $._variable_name)),

    while_statement: $ => seq('while', '(', field('condition', $.expression), ')', field('body', $.statement)),

    do_statement: $ => seq('do', field('body', $.statement), 'while', '(', field('condition', $.expression), ')', ';'),

    switch_statement: $ => seq('switch', '(', field('value', $.expression), ')', field('body', $.switch_body)),

    switch_body: $ => seq('{', repeat($.case_clause), $._inner_end),

    case_clause: $ => seq(choice(seq('case', field('value', $.expression)), 'default'), ':', repeat($.statement)),

    try_statement: $ => seq('try', field('body', $.block), 'catch', field('handler', $.block)),

    return_statement: $ => seq('return', optional(field('value', $._value)), ';'),

    break_statement: () => seq('break', ';'),

    continue_statement: () => seq('continue', ';'),

    fallthrough_statement: () => prec(1, seq('fallthrough', ';')),

    // Lambdas

    lambda_expression: $ => prec.right(seq(
      field('captures', $.capture_list),
      optional(field('parameters', $.parameter_list)),
      repeat(field('specifier', $.lambda_specifier)),
      optional(seq('->', field('result', $.type))),
      field('body', $.block),
      optional($._in_function),
    )),

    capture_list: $ => seq(
      '[',
      optional(trailingCommaSeparated(choice($.capture, $.default_capture, $.reference_capture, $.this))),
      ']',
    ),

    capture: $ => seq(
      optional(field('type', $.type)),
      field('name', choice($.identifier, keywordsAs($.identifier, [...NAMES_OF_TYPES, 'float32', 'float64']))),
      optional(seq('=', field('value', $.expression))),
    ),

    default_capture: () => '=',

    reference_capture: $ => seq('&', optional(field('name', $.identifier))),

    lambda_specifier: () => choice('once', 'mutable', 'latest'),

    // Plain AngelScript's own `function(a, b) { ... }`, which cannot capture.
    anonymous_function: $ => seq(
      'function',
      field('parameters', alias($._anonymous_parameter_list, $.parameter_list)),
      field('body', $.block),
    ),

    _anonymous_parameter_list: $ => seq('(', optional(commaSeparated(alias($._anonymous_parameter, $.parameter))), ')'),

    _anonymous_parameter: $ => choice(
      prec.dynamic(1, field('name', $._name)),
      seq(field('type', $.type), optional(field('name', $._variable_name))),
    ),

    // Expressions

    expression: $ => choice(
      $._name,
      $.scoped_identifier,
      $.this,
      $.number_literal,
      keywordsAs($.boolean_literal, ['true', 'false']),
      keywordsAs($.null_literal, ['nullptr', 'null']),
      $._string,
      $.concatenated_string,
      $.name_literal,
      $.format_string,
      $.parenthesized_expression,
      $.member_expression,
      $.call_expression,
      $.index_expression,
      $.cast_expression,
      $.unary_expression,
      $.update_expression,
      $.binary_expression,
      $.conditional_expression,
      $.assignment_expression,
      $.typed_initializer_list,
      $.lambda_expression,
      $.anonymous_function,
    ),

    // A list is not an expression, because a statement that opens with `{` is a block.
    _value: $ => choice($.expression, $.initializer_list),

    _name: $ => choice($.identifier, keywordsAs($.identifier, [...NAMES_IN_EXPRESSIONS, ...NAMES_OF_TYPES])),

    _variable_name: $ => choice($.identifier, keywordsAs($.identifier, NAMES_AFTER_TYPES)),

    scoped_identifier: $ => seq(
      optional(field('scope', choice($.identifier, keywordsAs($.identifier, NAMES_OF_TYPES), $.scoped_identifier, $.template_type))),
      '::',
      field('name', $.identifier),
    ),

    parenthesized_expression: $ => seq('(', $._value, ')'),

    member_expression: $ => prec(PREC.postfix, seq(field('object', $.expression), '.', field('member', $._member))),

    _member: $ => choice(
      alias($.identifier, $.member_identifier),
      keywordsAs($.member_identifier, NAMES_OF_TYPES),
      alias($._member_path, $.scoped_identifier),
    ),

    // As `scoped_identifier` but with no template, whose lower precedence would rule out `_template_name`.
    _member_path: $ => seq(
      optional(field('scope', choice($.identifier, alias($._member_path, $.scoped_identifier)))),
      '::',
      field('name', $.identifier),
    ),

    // Only before arguments, where `A.B < C > (D)` would compare a truth with a value.
    _template_method: $ => prec(PREC.postfix, seq(
      field('object', $.expression), '.', field('member', alias($._template_name, $.template_type)),
    )),

    _template_name: $ => prec(PREC.postfix, prec.dynamic(3, seq(
      field('name', alias($.identifier, $.type_identifier)), field('arguments', $.type_argument_list),
    ))),

    call_expression: $ => prec(PREC.postfix, seq(
      field('function', choice(
        $.expression, $.primitive_type, $.template_type, $.array_type, alias($._template_method, $.member_expression),
      )),
      field('arguments', $.argument_list),
    )),

    argument_list: $ => seq('(', shortList(choice($._value, $.named_argument, $.void_argument)), ')'),

    named_argument: $ => prec(PREC.postfix, seq(
      field('name', $._name),
      choice('=', ':'),
      field('value', choice($._value, $.void_argument)),
    )),

    void_argument: () => 'void',

    index_expression: $ => prec(PREC.postfix, seq(
      field('object', $.expression),
      choice(
        seq('[', commaSeparated(field('index', choice($.expression, $.named_argument))), ']'),
        prec.dynamic(-1, alias(EMPTY_BRACKETS, '[]')),
      ),
    )),

    cast_expression: $ => prec(PREC.postfix, seq(
      choice('cast', 'Cast'), '<', field('type', $._value_type), '>', '(', field('value', $.expression), ')',
    )),

    unary_expression: $ => prec(PREC.prefix, seq(
      field('operator', choice('-', '+', '!', '~', '@', 'not')),
      field('operand', $.expression),
    )),

    update_expression: $ => choice(
      prec(PREC.prefix, seq(field('operator', choice('++', '--')), field('operand', $.expression))),
      prec(PREC.postfix, seq(field('operand', $.expression), field('operator', choice('++', '--')))),
    ),

    binary_expression: $ => choice(...BINARY_OPERATORS.map(([precedence, operators]) => prec.left(precedence, seq(
      field('left', $.expression),
      field('operator', operators.length > 1 ? choice(...operators) : operators[0]),
      field('right', precedence === PREC.equality ? $._value : $.expression),
    )))),

    conditional_expression: $ => prec.right(PREC.assignment, seq(
      field('condition', $.expression), '?', field('consequence', $._value), ':', field('alternative', $._value),
    )),

    assignment_expression: $ => prec.right(PREC.assignment, seq(
      field('left', $.expression),
      field('operator', choice(...ASSIGNMENT_OPERATORS)),
      field('right', $._value),
    )),

    initializer_list: $ => seq('{', commaSeparated(optional($._value)), '}'),

    typed_initializer_list: $ => seq(
      field('type', choice($.template_type, $.array_type)), '=', field('value', $.initializer_list),
    ),

    // Literals

    this: () => 'this',

    number_literal: () => {
      const digits = /\d+('\d+)*/;
      const exponent = seq(/[eE][-+]?/, digits);
      const fraction = choice(seq(digits, '.', optional(digits)), seq('.', digits));
      const real = choice(seq(fraction, optional(exponent)), seq(digits, exponent));
      const withRadix = /0[bBoOdDxX]([\da-fA-F]+('[\da-fA-F]+)*)?/;
      return token(choice(digits, seq(real, optional(/[fF]/)), withRadix));
    },

    _string: $ => choice(
      alias($._unescaped_string, $.string_literal), $.string_literal, $.character_literal, $.heredoc_literal,
    ),

    // Most strings are this one token, which parses faster than their three parts.
    _unescaped_string: () => /"[^"\\\n]*"/,

    concatenated_string: $ => seq($._string, repeat1($._string)),

    string_literal: $ => quoted($, '"', $._string_text),

    name_literal: $ => quoted($, 'n"', $._string_text),

    format_string: $ => quoted($, 'f"', choice(
      $._format_text,
      alias(token.immediate(prec(2, choice('{{', '}}'))), $.escape_sequence),
      $.interpolation,
      $._unclosed_interpolation,
    )),

    interpolation: $ => seq(
      token.immediate('{'),
      optional(field('value', $.expression)),
      optional('='),
      optional(seq(':', optional(field('format', $.format_specifier)))),
      '}',
    ),

    format_specifier: () => token.immediate(prec(2, /[^}"\n]+/)),

    _string_text: () => token.immediate(prec(2, /[^"\\\n]+/)),

    _format_text: () => token.immediate(prec(2, choice(/[^"\\\n{}]+/, '}'))),

    escape_sequence: () => token.immediate(/\\(x[\da-fA-F]{1,4}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.|\n)/),

    // One character in UE-Angelscript, a string of any length in plain AngelScript.
    character_literal: () => /'([^'\\\n]|\\.)*'/,

    heredoc_literal: () => /"""("{0,2}[^"])*"""/,

    identifier: () => /[A-Za-z_][A-Za-z0-9_]*/,

    // Extras

    // A lone carriage return does not end a line comment.
    comment: () => token(choice(/\/\/(\r*[^\r\n])*/, /\/\*[^*]*\*+([^/*][^*]*\*+)*\//)),

    // As in the engine, these four end at a `/`, so that `#if EDITOR/**/ Draw(); #endif/**/` fits on a line.
    if_directive: () => token(prec(1, /#if(n?def)?([ \t]+[^\s/]|[!(])[^\r\n/]*/)),

    elif_directive: () => token(prec(1, /#elif([ \t]+[^\s/]|[!(])[^\r\n/]*/)),

    else_directive: () => token(prec(1, /#else[^\r\n/]*/)),

    endif_directive: () => token(prec(1, /#endif[^\r\n/]*/)),

    directive: () => /#[ \t]*[A-Za-z!][^\r\n]*/,
  },
});

/**
 * @param {GrammarSymbols<string>} $
 * @returns {RuleOrLiteral[]}
 */
function functionHead($) {
  return [
    optional($._prefixes),
    field('type', $.type),
    field('name', $._variable_name),
    field('parameters', $.parameter_list),
    repeat($.function_attribute),
  ];
}

/**
 * What follows `delegate`, `event` or `funcdef`.
 * @param {GrammarSymbols<string>} $
 * @returns {RuleOrLiteral[]}
 */
function signatureType($) {
  return [
    field('type', $.type),
    field('name', alias($.identifier, $.type_identifier)),
    field('parameters', $.parameter_list),
    repeat(choice($.function_attribute, field('specifier', $.delegate_specifier))),
    ';',
  ];
}

/**
 * @param {GrammarSymbols<string>} $
 * @returns {RuleOrLiteral[]}
 */
function variables($) {
  return [field('type', $.type), commaSeparated(field('declarator', $.declarator)), ';'];
}

/** @returns {RuleOrLiteral[]} */
function referenceSuffix() {
  return ['&', optional(field('mode', choice('in', 'out', 'inout')))];
}

/**
 * @param {GrammarSymbols<string>} $
 * @param {string} opening
 * @param {Rule} text
 * @returns {Rule}
 */
function quoted($, opening, text) {
  return seq(opening, repeat(choice(text, $.escape_sequence, $._string_line_break)), alias(token.immediate('"'), '"'));
}

/**
 * @param {SymbolRule<string>} symbol
 * @param {string[]} keywords
 * @returns {Rule}
 */
function keywordsAs(symbol, keywords) {
  return alias(choice(...keywords), symbol);
}

/**
 * @param {RuleOrLiteral} rule
 * @returns {Rule}
 */
function commaSeparated(rule) {
  return seq(rule, repeat(seq(',', rule)));
}

/**
 * @param {RuleOrLiteral} rule
 * @returns {Rule}
 */
function trailingCommaSeparated(rule) {
  return seq(commaSeparated(rule), optional(','));
}

/**
 * As `repeat(rule)`, but faster for a few items.
 * @param {RuleOrLiteral} rule
 * @returns {Rule}
 */
function shortRepeat(rule, unrolled = UNROLLED) {
  return unrolled === 0 ? repeat(rule) : optional(seq(rule, shortRepeat(rule, unrolled - 1)));
}

/**
 * As `optional(trailingCommaSeparated(rule))`, but faster for a few items.
 * @param {RuleOrLiteral} rule
 * @returns {Rule}
 */
function shortList(rule, unrolled = UNROLLED) {
  if (unrolled === 0) return optional(trailingCommaSeparated(rule));
  return optional(seq(rule, optional(seq(',', shortList(rule, unrolled - 1)))));
}
