from random import Random

import pytest

from batallas.clasificacion import Escalera
from batallas.models import Puntuacion
from entrenadores.models import Entrenador
from nucleo.paginas import Pagina


@pytest.mark.parametrize("con_batallas", [0, 7, 20, 40, 65])
def test_toda_pagina_y_todo_puesto_siguen_el_elo_las_victorias_y_el_nombre(db, con_batallas):
    azar = Random(con_batallas)
    cuentas = Entrenador.objects.bulk_create(
        Entrenador(username=f"j{n:02}", is_active=n % 9 > 0) for n in azar.sample(range(65), 65)
    )
    cifras = {c.pk: (1000, 0, 0) for c in cuentas}
    for cuenta in cuentas[:con_batallas]:
        cifras[cuenta.pk] = azar.choice((990, 1000, 1010)), azar.randrange(3), 1
        elo, victorias, derrotas = cifras[cuenta.pk]
        cuenta.puntuaciones.create(
            variante="espejo", elo=elo, victorias=victorias, derrotas=derrotas
        )
    Puntuacion.objects.create(entrenador=cuentas[0], variante="clasica", elo=5000)
    activas = [c for c in cuentas if c.is_active]
    activas.sort(key=lambda c: (-cifras[c.pk][0], -cifras[c.pk][1], c.username))
    debidas = [(puesto, c.username, *cifras[c.pk]) for puesto, c in enumerate(activas, 1)]

    escalera = Escalera("espejo")

    filas = [fila for n in (1, 2, 3) for fila in escalera.tramo(Pagina(n, escalera.total()))]
    assert [tuple(fila.values()) for fila in filas] == debidas
    assert [escalera.fila_de(cuenta.pk) for cuenta in activas] == filas
