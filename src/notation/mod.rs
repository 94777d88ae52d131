//! Tours as people write them.
