"""The same graphs on JAX, for a GPU. Importing anything below imports JAX."""
