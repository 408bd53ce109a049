"""Where trials run: on local cores, a Dask cluster or a JAX device."""
