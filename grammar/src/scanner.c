// The three tokens that need to look further ahead than they reach.

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

#include <string.h>

enum TokenType {
    STRING_LINE_BREAK,
    UNCLOSED_INTERPOLATION,
    DECLARATION_AHEAD,
    // Never produced. Where it is valid, as it is during error recovery, the scanner looks for a declaration.
    IN_FUNCTION,
};

enum {
    // How far to look for the end of a parameter list. It keeps parsing linear.
    LOOKAHEAD_LIMIT = 4096,
    // How often DECLARATION_AHEAD may be produced in one place: about once for each block that it closes.
    REPEAT_LIMIT = 32,
};

// A scanner is not told its position, so it recognises a declaration that it has met before by a hash.
typedef struct {
    uint32_t declaration_hash;
    uint32_t repeats;
} Scanner;

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static bool is_space(int32_t c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

static bool is_word(int32_t c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

static bool is_one_of(int32_t c, const char *characters) { return c > 0 && c < 128 && strchr(characters, c); }

static void advance_over_spaces(TSLexer *lexer) {
    while (is_space(lexer->lookahead)) advance(lexer);
}

// Stops at the first unescaped `"` or `stop`, and returns it. Returns 0 at the end of the file.
static int32_t advance_in_string(TSLexer *lexer, int32_t stop) {
    while (lexer->lookahead != '"' && lexer->lookahead != stop) {
        if (lexer->eof(lexer)) return 0;
        if (lexer->lookahead == '\\') advance(lexer);
        advance(lexer);
    }
    return lexer->lookahead;
}

// Strings may span lines, but usually the closing quote just has not been typed yet. The next quote is then the
// start of another string, which shows in what follows it.
static bool scan_string_line_break(TSLexer *lexer, bool has_interpolations) {
    advance(lexer);
    if (!has_interpolations) advance_in_string(lexer, '"');
    lexer->mark_end(lexer);
    if (!advance_in_string(lexer, '"')) return false;
    advance(lexer);
    advance_over_spaces(lexer);
    lexer->result_symbol = STRING_LINE_BREAK;
    return is_one_of(lexer->lookahead, ";,)]}+.:?=!<>\"'/#");
}

// The engine drops a `{` that is never closed, with the rest of the string. A `{` after a `]` is the body of a lambda,
// which may have strings of its own.
static bool scan_unclosed_interpolation(TSLexer *lexer) {
    advance(lexer);
    if (lexer->lookahead == '{') return false;
    bool follows_bracket = false;
    while (!is_one_of(lexer->lookahead, "\"}\n") && !lexer->eof(lexer)) {
        if (lexer->lookahead == '{' && follows_bracket) return false;
        if (lexer->lookahead == ']') follows_bracket = true;
        if (lexer->lookahead == '\\') advance(lexer);
        advance(lexer);
    }
    lexer->result_symbol = UNCLOSED_INTERPOLATION;
    return lexer->lookahead == '"';
}

typedef struct {
    char text[12];
} Word;

// A word too long for the buffer is cut short, which leaves it longer than any keyword.
static Word read_word(TSLexer *lexer) {
    Word word = {{0}};
    for (size_t length = 0; is_word(lexer->lookahead); advance(lexer)) {
        if (length + 1 < sizeof word.text) word.text[length++] = (char)lexer->lookahead;
    }
    return word;
}

static bool is_listed(const Word *word, const char *const *list) {
    for (; *list; list++) {
        if (word->text[0] == (*list)[0] && strcmp(word->text, *list) == 0) return true;
    }
    return false;
}

// Whether `(...)`, any attributes and a `{` come next.
static bool parameters_and_body_follow(TSLexer *lexer) {
    int depth = 0;
    for (int budget = LOOKAHEAD_LIMIT; depth > 0 || budget == LOOKAHEAD_LIMIT; budget--) {
        if (budget == 0 || lexer->eof(lexer) || is_one_of(lexer->lookahead, ";{}")) return false;
        if (lexer->lookahead == '\'' || lexer->lookahead == '/') return false;
        if (lexer->lookahead == '"') {
            advance(lexer);
            advance_in_string(lexer, '\n');
        }
        else if (lexer->lookahead == '(') depth++;
        else if (lexer->lookahead == ')') depth--;
        advance(lexer);
    }
    while (is_word(lexer->lookahead) || is_space(lexer->lookahead)) advance(lexer);
    return lexer->lookahead == '{';
}

// Whether what comes next can only be a member or a top-level declaration, and so not a statement.
static bool declaration_follows(TSLexer *lexer) {
    static const char *const STATEMENTS[] = {"if", "else", "return", "case", "default", "do", "not", NULL};
    static const char *const MODIFIERS[] = {"private", "protected", "class", "namespace", "enum", NULL};
    static const char *const MACROS[] = {"UFUNCTION", "UPROPERTY", "UCLASS", "USTRUCT", "UENUM", NULL};

    Word word = read_word(lexer);
    if (lexer->lookahead == '(') return is_listed(&word, MACROS);
    if (lexer->lookahead == '.' || is_listed(&word, STATEMENTS)) return false;
    if (is_listed(&word, MODIFIERS)) return true;

    // `Type Name(...) {` or `struct Name {`
    for (int words = 1; words < 16; words++) {
        bool spaced_only = true;
        while (is_space(lexer->lookahead) || is_one_of(lexer->lookahead, "<>,:&@")) {
            spaced_only = spaced_only && is_space(lexer->lookahead);
            advance(lexer);
        }
        if (!is_word(lexer->lookahead)) {
            if (words == 1 || !spaced_only || strcmp(word.text, "function") == 0) return false;
            return lexer->lookahead == '{' || (lexer->lookahead == '(' && parameters_and_body_follow(lexer));
        }
        word = read_word(lexer);
        if (is_listed(&word, STATEMENTS)) return false;
    }
    return false;
}

// An empty token that ends the open blocks. The parser then reports the function's `}` as missing, and reads the
// next function as a function instead of as broken statements of this one. Each one changes the scanner's state:
// the parser would otherwise drop it, or skip over it.
static bool scan_declaration_ahead(Scanner *scanner, TSLexer *lexer) {
    lexer->mark_end(lexer);
    advance_over_spaces(lexer);
    if (!is_word(lexer->lookahead) || !declaration_follows(lexer)) return false;

    uint32_t hash = 0;
    for (int length = 0; length < 128 && !lexer->eof(lexer); length++, advance(lexer)) {
        hash = hash * 31 + (uint32_t)lexer->lookahead;
    }
    scanner->repeats = hash == scanner->declaration_hash ? scanner->repeats + 1 : 1;
    scanner->declaration_hash = hash;
    lexer->result_symbol = DECLARATION_AHEAD;
    return scanner->repeats <= REPEAT_LIMIT;
}

bool tree_sitter_angelscript_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
    if (valid[IN_FUNCTION]) return scan_declaration_ahead(payload, lexer);
    if (valid[STRING_LINE_BREAK] && lexer->lookahead == '\n') {
        return scan_string_line_break(lexer, valid[UNCLOSED_INTERPOLATION]);
    }
    return valid[UNCLOSED_INTERPOLATION] && lexer->lookahead == '{' && scan_unclosed_interpolation(lexer);
}

void *tree_sitter_angelscript_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_angelscript_external_scanner_destroy(void *payload) { ts_free(payload); }

unsigned tree_sitter_angelscript_external_scanner_serialize(void *payload, char *buffer) {
    const Scanner *scanner = payload;
    if (scanner->repeats == 0) return 0;
    memcpy(buffer, scanner, sizeof *scanner);
    return sizeof *scanner;
}

void tree_sitter_angelscript_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
    Scanner *scanner = payload;
    *scanner = (Scanner){0, 0};
    if (length == sizeof *scanner) memcpy(scanner, buffer, length);
}
