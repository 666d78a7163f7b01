//! Protein function and relatedness, learnt from network context.
