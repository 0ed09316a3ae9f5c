//! The laws that only tests and fuzz targets check.

pub mod certificate;
pub mod conversion;
pub mod input;
pub mod spelling;
