//! Metapath walks, metapath2vec and metapath2vec++ on typed graphs.
