//! Reads interaction networks, sequence hits and annotations into an alignment study.
