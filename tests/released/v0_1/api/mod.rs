//! A client of the whole Rust API. Much of the test is that it compiles.
//!
//! Each function is first given to a pointer of its exact type, and each field to a variable of its own.

/// Compiles only if each of the types has all of the traits, and can be shared between threads.
macro_rules! implement {
    ($($ty:ty),+: $($traits:tt)+) => {
        const _: () = {
            const fn has<T: Send + Sync + Unpin + $($traits)+>() {}
            $(has::<$ty>();)+
        };
    };
}

mod diagnostics;
mod ide;
mod package;
mod rewriting;
