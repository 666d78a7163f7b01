//! Classify pairs of items from the features of their two ends.
