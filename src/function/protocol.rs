//! The protocol between the judge and a driver. `docs/drivers.md` specifies it.

/// This environment variable tells a driver which file to append its results to.
pub const RESULTS_VARIABLE: &str = "PREJUDGE_RESULTS";

/// With this environment variable set, a driver exits after the call, and writes no result.
pub const DISCARD_VARIABLE: &str = "PREJUDGE_DISCARD";

/// With this environment variable set, a driver follows its results with the first argument that the
/// function can change.
pub const CHANGED_VARIABLE: &str = "PREJUDGE_CHANGED";

/// This environment variable says that the result must be a copy, so that a driver which usually
/// forgets the nodes of the input must remember them.
pub const COPY_VARIABLE: &str = "PREJUDGE_COPY";

/// This environment variable lists the kinds of node for a driver that works by reflection.
pub const NODES_VARIABLE: &str = "PREJUDGE_NODES";
