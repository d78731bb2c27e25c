"""Exercise 1: answer anything that is allowed."""

import random


def elegir(vista: dict) -> str:
    return random.choice(vista["acciones"])
