"""Where batches of games are played: on this machine's cores, or on a Dask cluster."""
