// A client of release 0.1.0 that calls every function of the header beside it. Run it in an empty folder.
#include "asl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, __LINE__)

#define GATE(captures, value)                                                                 \
    "class AGate : AActor\n{\n\tFOnHit OnHit;\n\tint Total;\n\tvoid Watch(int Weight)\n\t{\n" \
    "\t\tOnHit.AddLambda([" captures "](int Damage) { Total = " value "; });\n\t}\n}\n"

static const char sound[] = GATE("Weight", "Weight");
static const char plain[] = "funcdef int Get();\nGet@ getter(int value) { return [value]() { return value; }; }\n";

static int checks_passed;

static void check(bool holds, const char* condition, int line) {
    if (!holds) {
        (void)fprintf(stderr, "calls.c:%d: failed: %s\n", line, condition);
        exit(EXIT_FAILURE);
    }
    ++checks_passed;
}

static void save(const char* path, const char* text) {
    FILE* file = fopen(path, "wb");
    CHECK(file != NULL);
    const int written = fputs(text, file);
    CHECK(fclose(file) == 0 && written >= 0);
}

static AslResult* rewrite(const char* source, const AslProject* project, uint32_t target) {
    return asl_rewrite("Gate.as", source, strlen(source), project, target);
}

static AslStatus status_of(const char* source, const AslProject* project, uint32_t target) {
    AslResult* result = rewrite(source, project, target);
    const AslStatus status = asl_result_status(result);
    asl_result_free(result);
    return status;
}

static void text_comes_back(const AslProject* project) {
    AslResult* result = rewrite(sound, project, ASL_TARGET_UNREAL);
    size_t length = 0;
    const char* text = asl_result_text(result, &length);
    CHECK(asl_result_status(result) == ASL_STATUS_OK && asl_result_failure(result) == NULL);
    CHECK(text != NULL && strlen(text) == length && strstr(text, "[Weight]") == NULL);
    CHECK(asl_result_text(result, NULL) == text);
    CHECK(asl_result_is_changed(result));
    CHECK(asl_result_diagnostic_count(result) == 0 && asl_result_diagnostic(result, 0) == NULL);
    asl_result_free(result);

    result = rewrite("void F() {}", NULL, ASL_TARGET_DEFAULT);
    CHECK(!asl_result_is_changed(result) && strcmp(asl_result_text(result, NULL), "void F() {}") == 0);
    asl_result_free(result);
}

// Reading each field holds the struct's layout.
static void has_one_diagnostic(const AslProject* project, const char* source, const char* code, uint32_t column,
                               bool is_error) {
    AslResult* result = rewrite(source, project, ASL_TARGET_DEFAULT);
    CHECK(asl_result_status(result) == (is_error ? ASL_STATUS_ERRORS : ASL_STATUS_OK));
    CHECK((asl_result_text(result, NULL) == NULL) == is_error);
    CHECK(asl_result_diagnostic_count(result) == 1);
    const AslDiagnostic* found = asl_result_diagnostic(result, 0);
    CHECK(strcmp(found->code, code) == 0 && strlen(found->message) > 0 && strlen(found->help) > 0);
    CHECK(found->line == 7 && found->column == column && found->is_error == is_error);
    asl_result_free(result);
}

static void count_gate(const char* path, void* context) { *(int*)context += strcmp(path, "Gate.as") == 0; }

static void a_change_makes_scripts_stale(const AslProject* project) {
    int stale = 0;
    save("Events.as", "event void FOnHit(bool Damage);");
    CHECK(asl_project_refresh(project, "Events.as", count_gate, &stale) && stale == 1);
    CHECK(status_of(sound, project, ASL_TARGET_DEFAULT) == ASL_STATUS_ERRORS);
    CHECK(asl_project_refresh(project, "Events.as", NULL, NULL));
    CHECK(!asl_project_refresh(project, NULL, NULL, NULL));
}

static void targets(void) {
    CHECK(status_of(plain, NULL, ASL_TARGET_PLAIN) == ASL_STATUS_OK);
    CHECK(status_of(plain, NULL, ASL_TARGET_DEFAULT) == ASL_STATUS_ERRORS);
    save("asl.toml", "target = \"plain\"");
    AslProject* project = asl_project_open(".");
    CHECK(status_of(plain, project, ASL_TARGET_DEFAULT) == ASL_STATUS_OK);
    CHECK(status_of(plain, project, ASL_TARGET_UNREAL) == ASL_STATUS_ERRORS);
    asl_project_free(project);
}

static void failures(void) {
    AslProject* project = asl_project_open("Missing");
    CHECK(project != NULL && asl_project_failure(project) != NULL);
    asl_project_free(project);

    AslResult* result = asl_rewrite(NULL, sound, strlen(sound), NULL, ASL_TARGET_DEFAULT);
    CHECK(asl_result_status(result) == ASL_STATUS_FAILURE && asl_result_failure(result) != NULL);
    CHECK(asl_result_text(result, NULL) == NULL);
    asl_result_free(result);

    CHECK(asl_result_status(NULL) == ASL_STATUS_FAILURE);
    asl_result_free(NULL);
    asl_project_free(NULL);
}

int main(void) {
    CHECK(strchr(asl_version(), '.') != NULL);

    save("Events.as", "event void FOnHit(int Damage);");
    AslProject* project = asl_project_open(".");
    CHECK(asl_project_failure(project) == NULL);
    text_comes_back(project);
    has_one_diagnostic(project, GATE("", "Weight"), "ASL003", 44, true);
    has_one_diagnostic(project, GATE("Weight", "Damage"), "ASL101", 20, false);
    a_change_makes_scripts_stale(project);
    asl_project_free(project);

    targets();
    failures();
    printf("%d checks passed\n", checks_passed);
    return 0;
}
