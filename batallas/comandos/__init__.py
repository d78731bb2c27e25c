from batallas.comandos import combate, mirar, rivales, salas

__all__ = ["combate", "mirar", "rivales", "salas"]
