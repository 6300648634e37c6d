//! Parsing makes millions of small allocations, which the systems' own allocators are slow at.

use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};

/// Has tree-sitter allocate as `main.rs` has Rust do.
///
/// # Safety
/// Tree-sitter must have allocated nothing yet, and no other thread may be running.
pub unsafe fn share_allocator() {
    let allocator = tree_sitter::Allocator { malloc: mi_malloc, calloc: mi_calloc, realloc: mi_realloc, free: mi_free };
    // SAFETY: the caller's promise.
    unsafe { tree_sitter::set_allocator(Some(allocator)) };
}
