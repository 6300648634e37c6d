//! Generates projects of several script roots, and checks that every callback that is still reachable runs.
