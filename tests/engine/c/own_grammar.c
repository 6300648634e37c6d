// The other program's grammar: the same tables, behind a tree_sitter_angelscript that counts its calls.
#define tree_sitter_angelscript own_tables
#include "parser.c" // NOLINT(bugprone-suspicious-include)
#undef tree_sitter_angelscript

static int uses = 0;

int own_grammar_uses(void) { return uses; }

const TSLanguage* tree_sitter_angelscript(void) {
    ++uses;
    return own_tables();
}
