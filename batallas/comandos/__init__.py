from batallas.comandos import combate, directo, mirar, reglas, rivales, salas

__all__ = ["combate", "directo", "mirar", "reglas", "rivales", "salas"]
