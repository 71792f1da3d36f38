"""The bundled bots. They use only the public API, as anyone else's would."""
