"""The live page: a watcher notices saves, and a worker keeps the proofs fresh."""
