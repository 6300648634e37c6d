// The C interface of asl, which adds lambdas to AngelScript by rewriting source. See docs/c.md.
//
// Generated from src/capi.rs by `ASL_UPDATE=1 cargo test --features vm-tests,capi --test engine header`.

#ifndef ASL_H
#define ASL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The `target` of the project's asl.toml, or else Unreal.
#define ASL_TARGET_DEFAULT 0

// UE-Angelscript.
#define ASL_TARGET_UNREAL 1

// Upstream AngelScript.
#define ASL_TARGET_PLAIN 2

// How a rewrite ended. The values are the command's exit statuses.
typedef enum AslStatus {
    // There is text. There may be warnings.
    ASL_STATUS_OK = 0,
    // The script has errors, which the diagnostics describe. There is no text.
    ASL_STATUS_ERRORS = 1,
    // The call was wrong or could not be carried out, and `asl_result_failure` says why. There is no text.
    ASL_STATUS_FAILURE = 2,
} AslStatus;

// A script root with its asl.toml. Any number of threads may use one at the same time.
typedef struct AslProject AslProject;

// What one rewrite gave. It owns all that its accessors point to, and does not depend on the project.
typedef struct AslResult AslResult;

// An error or a warning. Its strings are UTF-8. Later versions may add fields at the end.
typedef struct AslDiagnostic {
    // A stable code such as "ASL003".
    const char *code;
    // What is wrong.
    const char *message;
    // What to do about it.
    const char *help;
    // The source line, from 1.
    uint32_t line;
    // The character within that line, from 1.
    uint32_t column;
    // Whether it stopped the rewrite.
    bool is_error;
} AslDiagnostic;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of asl, such as "0.2.0". The string is static.
const char *asl_version(void);

// Opens the script root `root`, a UTF-8 path, with the nearest asl.toml at or above it. Scripts are read later, when
// a lambda needs a declaration from one.
//
// Never returns NULL: ask `asl_project_failure` whether it worked, and free it either way.
//
// # Safety
// `root` is NULL or a C string.
struct AslProject *asl_project_open(const char *root);

// Why the project could not be opened, or NULL if it could. The string lasts as long as the project.
//
// # Safety
// `project` is NULL or a project that has not been freed.
const char *asl_project_failure(const struct AslProject *project);

// Takes note that the script at `path` under the root has been changed, added or removed on disk.
//
// Other scripts may have taken a type from it. `on_stale`, unless it is NULL, is called with the path of each that was
// rewritten with this project and should be rewritten again. Returns false if an argument is not valid.
//
// `path` may also be absolute. What a script of one root does with a delegate can change the output of another root,
// so tell every open project of each change. A project ignores the scripts that are not part of its game.
//
// Any path that ends in ".predefined" stands for the engine's declarations.
//
// # Safety
// `project` is NULL or a project that has not been freed, and `path` is NULL or a C string.
bool asl_project_refresh(const struct AslProject *project,
                         const char *path,
                         void (*on_stale)(const char *path, void *context),
                         void *context);

// Frees a project. NULL is allowed.
//
// # Safety
// `project` is NULL or a project that has not been freed, and that no other thread is using.
void asl_project_free(struct AslProject *project);

// Rewrites the `length` bytes at `source`, as `asl rewrite` does.
//
// `path` is the script's UTF-8 path under the script root, such as "Doors/Gate.as", with either kind of slash.
// Generated names are made from it. `project` supplies the settings and the types of other scripts, and may be NULL.
// `target` is one of the `ASL_TARGET_` values. The text comes back in the encoding that it came in.
//
// Never returns NULL. Free the result with `asl_result_free`.
//
// # Safety
// `path` is NULL or a C string, `source` is NULL or points to `length` bytes, and `project` is NULL or a project that
// has not been freed.
struct AslResult *asl_rewrite(const char *path,
                              const char *source,
                              size_t length,
                              const struct AslProject *project,
                              uint32_t target);

// How the rewrite ended. For NULL it is `ASL_STATUS_FAILURE`.
//
// # Safety
// `result` is NULL or a result that has not been freed.
enum AslStatus asl_result_status(const struct AslResult *result);

// The rewritten script, or NULL if there is none. Its length in bytes goes to `length`, unless that is NULL. A NUL
// follows it, and is not counted.
//
// # Safety
// `result` is NULL or a result that has not been freed, and `length` is NULL or can be written to.
const char *asl_result_text(const struct AslResult *result, size_t *length);

// Whether there is text and it differs from the source, which is so only for a script with lambdas.
//
// # Safety
// `result` is NULL or a result that has not been freed.
bool asl_result_is_changed(const struct AslResult *result);

// The number of errors and warnings.
//
// # Safety
// `result` is NULL or a result that has not been freed.
size_t asl_result_diagnostic_count(const struct AslResult *result);

// One diagnostic, in source order, or NULL if `index` is past the last.
//
// # Safety
// `result` is NULL or a result that has not been freed.
const struct AslDiagnostic *asl_result_diagnostic(const struct AslResult *result, size_t index);

// Why the status is `ASL_STATUS_FAILURE`, or NULL if it is not.
//
// # Safety
// `result` is NULL or a result that has not been freed.
const char *asl_result_failure(const struct AslResult *result);

// Frees a result. NULL is allowed.
//
// # Safety
// `result` is NULL or a result that has not been freed.
void asl_result_free(struct AslResult *result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ASL_H */
