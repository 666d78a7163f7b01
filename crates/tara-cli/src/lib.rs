//! The tara command: align protein networks and predict protein functions.
