// `rewrite ROOT PATH` does what `asl rewrite` does, in C99: the text to standard output, diagnostics to standard error.
#include "asl.h"

#include <stdio.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

int main(int argc, char** argv) {
    static char source[1 << 20];
    if (argc != 3) return ASL_STATUS_FAILURE;
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#endif
    size_t length = fread(source, 1, sizeof source, stdin);

    AslProject* project = asl_project_open(argv[1]);
    AslResult* result = asl_rewrite(argv[2], source, length, project, ASL_TARGET_DEFAULT);
    asl_project_free(project);

    for (size_t i = 0; i < asl_result_diagnostic_count(result); ++i) {
        const AslDiagnostic* found = asl_result_diagnostic(result, i);
        fprintf(stderr, "%s:%u:%u: %s[%s]: %s\n", argv[2], (unsigned)found->line, (unsigned)found->column,
                found->is_error ? "error" : "warning", found->code, found->message);
    }
    const char* text = asl_result_text(result, &length);
    if (text) fwrite(text, 1, length, stdout);
    const AslStatus status = asl_result_status(result);
    asl_result_free(result);
    return (int)status;
}
