//! Data-driven network alignment: TARA, TARA-TS, TARA++ and the context model.
