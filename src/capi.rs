//! The C interface. `bindings/c/asl.h` is generated from this file, comments included.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::ptr;
use std::sync::{PoisonError, RwLock};

use crate::options::{Options, Target};
use crate::project::game::Game;
use crate::project::{Workspace, paths};
use crate::rewrite::{Rewrite, rewrite};
use crate::symbols::{Project, is_declarations_name, script_path};

/// The `target` of the project's asl.toml, or else Unreal.
pub const ASL_TARGET_DEFAULT: u32 = 0;
/// UE-Angelscript.
pub const ASL_TARGET_UNREAL: u32 = 1;
/// Upstream AngelScript.
pub const ASL_TARGET_PLAIN: u32 = 2;

/// How a rewrite ended. The values are the command's exit statuses.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum AslStatus {
    /// There is text. There may be warnings.
    Ok = 0,
    /// The script has errors, which the diagnostics describe. There is no text.
    Errors = 1,
    /// The call was wrong or could not be carried out, and `asl_result_failure` says why. There is no text.
    Failure = 2,
}

/// An error or a warning. Its strings are UTF-8. Later versions may add fields at the end.
#[repr(C)]
pub struct AslDiagnostic {
    /// A stable code such as "ASL003".
    pub code: *const c_char,
    /// What is wrong.
    pub message: *const c_char,
    /// What to do about it.
    pub help: *const c_char,
    /// The source line, from 1.
    pub line: u32,
    /// The character within that line, from 1.
    pub column: u32,
    /// Whether it stopped the rewrite.
    pub is_error: bool,
}

/// A script root with its asl.toml. Any number of threads may use one at the same time.
pub struct AslProject(Result<OpenProject, CString>);

struct OpenProject {
    workspace: Workspace,
    /// As it was when the project was opened.
    game: Game,
    project: RwLock<Project>,
}

impl OpenProject {
    /// The project's own name for a path that a caller gives, unless the engine does not load it with this root.
    fn path_of(&self, given: &str) -> Option<String> {
        if is_declarations_name(given) || !Path::new(given).is_absolute() {
            return Some(script_path(given));
        }
        let file = paths::absolute(Path::new(given)).ok()?;
        paths::relative(self.workspace.root(), &file).or_else(|| self.workspace.scripts.path_in(&self.game, &file))
    }
}

/// What one rewrite gave. It owns all that its accessors point to, and does not depend on the project.
#[derive(Default)]
pub struct AslResult {
    /// With a NUL after it.
    text: Option<Vec<u8>>,
    is_changed: bool,
    diagnostics: Vec<AslDiagnostic>,
    /// What the diagnostics point to.
    strings: Vec<CString>,
    failure: Option<CString>,
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// Unwinding into C is undefined, so every entry point that does real work runs inside this.
fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, CString> {
    let result = catch_unwind(AssertUnwindSafe(work));
    result
        .unwrap_or_else(|_| Err("asl crashed; this is a bug, so please report it".to_owned()))
        .map_err(|reason| c_string(&reason))
}

/// # Safety
/// `text` is null or a C string that outlives the result.
unsafe fn utf8<'a>(text: *const c_char, name: &str) -> Result<&'a str, String> {
    if text.is_null() {
        return Err(format!("`{name}` is null"));
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| format!("`{name}` is not UTF-8"))
}

/// The version of asl, such as "0.2.0". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn asl_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Opens the script root `root`, a UTF-8 path, with the nearest asl.toml at or above it. Scripts are read later, when
/// a lambda needs a declaration from one.
///
/// Never returns NULL: ask `asl_project_failure` whether it worked, and free it either way.
///
/// # Safety
/// `root` is NULL or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_project_open(root: *const c_char) -> *mut AslProject {
    let open = || {
        // SAFETY: the caller's promise.
        let root = Path::new(unsafe { utf8(root, "root") }?);
        let workspace = Workspace::open(root, Some(root)).map_err(|error| error.to_string())?;
        Ok(OpenProject { project: RwLock::new(workspace.project()), game: workspace.scripts.game(), workspace })
    };
    Box::into_raw(Box::new(AslProject(guarded(open))))
}

/// Why the project could not be opened, or NULL if it could. The string lasts as long as the project.
///
/// # Safety
/// `project` is NULL or a project that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_project_failure(project: *const AslProject) -> *const c_char {
    // SAFETY: the caller's promise.
    match unsafe { project.as_ref() } {
        None => c"`project` is null".as_ptr(),
        Some(AslProject(opened)) => opened.as_ref().err().map_or(ptr::null(), |reason| reason.as_ptr()),
    }
}

/// Takes note that the script at `path` under the root has been changed, added or removed on disk.
///
/// Other scripts may have taken a type from it. `on_stale`, unless it is NULL, is called with the path of each that was
/// rewritten with this project and should be rewritten again. Returns false if an argument is not valid.
///
/// `path` may also be absolute. What a script of one root does with a delegate can change the output of another root,
/// so tell every open project of each change. A project ignores the scripts that are not part of its game.
///
/// Any path that ends in ".predefined" stands for the engine's declarations.
///
/// # Safety
/// `project` is NULL or a project that has not been freed, and `path` is NULL or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_project_refresh(
    project: *const AslProject,
    path: *const c_char,
    on_stale: Option<unsafe extern "C" fn(path: *const c_char, context: *mut c_void)>,
    context: *mut c_void,
) -> bool {
    // SAFETY: the caller's promise.
    let Some(AslProject(Ok(open))) = (unsafe { project.as_ref() }) else { return false };
    let refresh = || {
        // SAFETY: the caller's promise.
        let path = unsafe { utf8(path, "path") }?;
        let changed = BTreeSet::from_iter(open.path_of(path));
        Ok(open.project.write().unwrap_or_else(PoisonError::into_inner).invalidate_all(&changed))
    };
    let Ok(stale) = guarded(refresh) else { return false };
    // No lock is held by now, so the callback may rewrite.
    if let Some(on_stale) = on_stale {
        for path in stale {
            // SAFETY: it is the caller's function, with the caller's context.
            unsafe { on_stale(c_string(&path).as_ptr(), context) };
        }
    }
    true
}

/// Frees a project. NULL is allowed.
///
/// # Safety
/// `project` is NULL or a project that has not been freed, and that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_project_free(project: *mut AslProject) {
    if !project.is_null() {
        // SAFETY: the caller's promise; it came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(project) });
    }
}

/// Rewrites the `length` bytes at `source`, as `asl rewrite` does.
///
/// `path` is the script's UTF-8 path under the script root, such as "Doors/Gate.as", with either kind of slash.
/// Generated names are made from it. `project` supplies the settings and the types of other scripts, and may be NULL.
/// `target` is one of the `ASL_TARGET_` values. The text comes back in the encoding that it came in.
///
/// Never returns NULL. Free the result with `asl_result_free`.
///
/// # Safety
/// `path` is NULL or a C string, `source` is NULL or points to `length` bytes, and `project` is NULL or a project that
/// has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_rewrite(
    path: *const c_char,
    source: *const c_char,
    length: usize,
    project: *const AslProject,
    target: u32,
) -> *mut AslResult {
    let work = || {
        // SAFETY: the caller's promise.
        let (path, project) = unsafe { (utf8(path, "path")?, project.as_ref()) };
        if path.is_empty() || path.starts_with(['/', '\\']) || path.get(1..2) == Some(":") {
            return Err(format!("`path` must be a path under the script root, and is `{path}`"));
        }
        let source = match length {
            0 => &[],
            _ if source.is_null() || isize::try_from(length).is_err() => {
                return Err("`source` is null, or `length` is not valid".to_owned());
            }
            // SAFETY: the caller's promise.
            _ => unsafe { std::slice::from_raw_parts(source.cast::<u8>(), length) },
        };
        let open = project
            .map(|project| project.0.as_ref().map_err(|reason| reason.to_string_lossy().into_owned()))
            .transpose()?;
        let mut options = open.map_or_else(Options::default, |open| open.workspace.options().clone());
        options.target = match target {
            ASL_TARGET_DEFAULT => options.target,
            ASL_TARGET_UNREAL => Target::Unreal,
            ASL_TARGET_PLAIN => Target::Plain,
            _ => return Err(format!("{target} is not a target")),
        };
        let Some(open) = open else { return Ok(AslResult::from(rewrite(path, source, &options, &Project::default()))) };
        let project = open.project.read().unwrap_or_else(PoisonError::into_inner);
        Ok(AslResult::from(rewrite(path, source, &options, &project)))
    };
    Box::into_raw(Box::new(
        guarded(work).unwrap_or_else(|reason| AslResult { failure: Some(reason), ..AslResult::default() }),
    ))
}

impl From<Rewrite<'_>> for AslResult {
    fn from(rewrite: Rewrite<'_>) -> Self {
        let text = rewrite.output().map(|output| [output, b"\0"].concat());
        let mut result = Self { is_changed: text.is_some() && rewrite.is_rewritten, text, ..Self::default() };
        for diagnostic in rewrite.diagnostics() {
            let mut keep = |text: &str| {
                result.strings.push(c_string(text));
                result.strings[result.strings.len() - 1].as_ptr()
            };
            let (code, message, help) =
                (keep(diagnostic.code.as_str()), keep(&diagnostic.message), keep(&diagnostic.help));
            let (line, column) = (diagnostic.position.line as u32, diagnostic.position.column as u32);
            result.diagnostics.push(AslDiagnostic {
                code,
                message,
                help,
                line,
                column,
                is_error: diagnostic.is_error(),
            });
        }
        result
    }
}

/// How the rewrite ended. For NULL it is `ASL_STATUS_FAILURE`.
///
/// # Safety
/// `result` is NULL or a result that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_result_status(result: *const AslResult) -> AslStatus {
    // SAFETY: the caller's promise.
    match unsafe { result.as_ref() } {
        Some(AslResult { text: Some(_), .. }) => AslStatus::Ok,
        Some(AslResult { failure: None, .. }) => AslStatus::Errors,
        _ => AslStatus::Failure,
    }
}

/// The rewritten script, or NULL if there is none. Its length in bytes goes to `length`, unless that is NULL. A NUL
/// follows it, and is not counted.
///
/// # Safety
/// `result` is NULL or a result that has not been freed, and `length` is NULL or can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_result_text(result: *const AslResult, length: *mut usize) -> *const c_char {
    // SAFETY: the caller's promise.
    let (text, length) = unsafe { (result.as_ref().and_then(|result| result.text.as_ref()), length.as_mut()) };
    if let Some(length) = length {
        *length = text.map_or(0, |text| text.len() - 1);
    }
    text.map_or(ptr::null(), |text| text.as_ptr().cast())
}

/// Whether there is text and it differs from the source, which is so only for a script with lambdas.
///
/// # Safety
/// `result` is NULL or a result that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_result_is_changed(result: *const AslResult) -> bool {
    // SAFETY: the caller's promise.
    unsafe { result.as_ref() }.is_some_and(|result| result.is_changed)
}

/// The number of errors and warnings.
///
/// # Safety
/// `result` is NULL or a result that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_result_diagnostic_count(result: *const AslResult) -> usize {
    // SAFETY: the caller's promise.
    unsafe { result.as_ref() }.map_or(0, |result| result.diagnostics.len())
}

/// One diagnostic, in source order, or NULL if `index` is past the last.
///
/// # Safety
/// `result` is NULL or a result that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_result_diagnostic(result: *const AslResult, index: usize) -> *const AslDiagnostic {
    // SAFETY: the caller's promise.
    unsafe { result.as_ref() }.and_then(|result| result.diagnostics.get(index)).map_or(ptr::null(), ptr::from_ref)
}

/// Why the status is `ASL_STATUS_FAILURE`, or NULL if it is not.
///
/// # Safety
/// `result` is NULL or a result that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_result_failure(result: *const AslResult) -> *const c_char {
    // SAFETY: the caller's promise.
    match unsafe { result.as_ref() } {
        None => c"`result` is null".as_ptr(),
        Some(result) => result.failure.as_ref().map_or(ptr::null(), |reason| reason.as_ptr()),
    }
}

/// Frees a result. NULL is allowed.
///
/// # Safety
/// `result` is NULL or a result that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn asl_result_free(result: *mut AslResult) {
    if !result.is_null() {
        // SAFETY: the caller's promise; it came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(result) });
    }
}
