from batallas.comandos import combate, mirar, reglas, rivales, salas

__all__ = ["combate", "mirar", "reglas", "rivales", "salas"]
