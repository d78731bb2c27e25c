"""Problems and lessons. All but `progreso` is pure. See docs/academy.md."""
