// A program with a tree-sitter and an AngelScript grammar of its own. It counts the uses of both, to see whether either
// copy stands in for the other.
#include "asl.h"

#include <tree_sitter/api.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const TSLanguage* tree_sitter_angelscript(void);
int own_grammar_uses(void);

static int allocations = 0;

static void* counted_malloc(size_t size) {
    ++allocations;
    return malloc(size);
}

int main(void) {
    const char* source = "class AGate : AActor { void F() { Event.AddLambda([]() {}); } }";
    ts_set_allocator(counted_malloc, calloc, realloc, free);

    AslResult* result = asl_rewrite("Gate.as", source, strlen(source), NULL, ASL_TARGET_UNREAL);
    printf("asl: rewrote %d, grammar %d, runtime %d\n", asl_result_is_changed(result), own_grammar_uses(), allocations > 0);
    asl_result_free(result);

    TSParser* parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_angelscript());
    TSTree* tree = ts_parser_parse_string(parser, NULL, source, (uint32_t)strlen(source));
    const bool parsed = !ts_node_has_error(ts_tree_root_node(tree));
    printf("own: parsed %d, grammar %d, runtime %d\n", parsed, own_grammar_uses(), allocations > 0);
    ts_tree_delete(tree);
    ts_parser_delete(parser);
    return 0;
}
