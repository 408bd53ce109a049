"""The tuned recipe, its ablation, and the standing checks of every default."""
