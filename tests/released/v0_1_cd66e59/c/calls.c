// A client of what this release adds to the C interface: declarations. Run it in an empty folder.
#include "asl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, __LINE__)

static const char source[] = "void F(UClock Clock) { OnReady.AddLambda([Turns = Clock.Turns]() { Show(Turns); }); }";

static int checks_passed;

static void check(bool holds, const char* condition, int line) {
    if (!holds) {
        (void)fprintf(stderr, "calls.c:%d: failed: %s\n", line, condition);
        exit(EXIT_FAILURE);
    }
    ++checks_passed;
}

static void declare(const char* text) {
    FILE* file = fopen("as.predefined", "wb");
    CHECK(file != NULL);
    const int written = fputs(text, file);
    CHECK(fclose(file) == 0 && written >= 0);
}

static bool can_rewrite(const AslProject* project) {
    AslResult* result = asl_rewrite("Use.as", source, strlen(source), project, ASL_TARGET_DEFAULT);
    const bool has_text = asl_result_text(result, NULL) != NULL;
    asl_result_free(result);
    return has_text;
}

static void count_stale(const char* path, void* count) {
    CHECK(strcmp(path, "Use.as") == 0);
    ++*(int*)count;
}

int main(void) {
    declare("class UClock : UObject { int Turns; }");
    AslProject* project = asl_project_open(".");
    CHECK(can_rewrite(project));

    int stale = 0;
    declare("class UClock : UObject {}");
    asl_project_refresh(project, "any.predefined", count_stale, &stale);
    CHECK(stale == 1 && !can_rewrite(project));
    asl_project_free(project);

    printf("%d checks passed\n", checks_passed);
    return EXIT_SUCCESS;
}
