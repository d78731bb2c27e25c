from entrenadores.comandos import coleccion, equipos

__all__ = ["coleccion", "equipos"]
