//! Text to boards.
