"""How long the admin's pages take on a large server. See docs/admin.md.

Run it from the repository's root: python -m benchmarks.admin
"""

import os
import statistics
import time
from random import Random

import django

ENTRENADORES, POKEMON, BATALLAS = 10_000, 300_000, 100_000
PAGINAS = [
    "entrenadores/entrenador/",
    "entrenadores/entrenador/?q=jugador77&o=-2",
    "entrenadores/entrenador/77/change/",
    "entrenadores/especie/",
    "entrenadores/especie/25/change/",
    "entrenadores/especie/25/delete/",
    "entrenadores/efectividad/cuadricula/",
    "entrenadores/pokemon/",
    "entrenadores/pokemon/?p=5000",
    "entrenadores/pokemon/?o=-3",
    "entrenadores/pokemon/?q=pikachu",
    "entrenadores/pokemon/?q=jugador",
    "entrenadores/pokemon/?especie__rareza__exact=epico",
    "entrenadores/pokemon/?entrenador=77",
    "entrenadores/equipo/",
    "entrenadores/apunte/",
    "entrenadores/apunte/?q=jugador777",
    "sobres/tipodesobre/",
    "sobres/sobre/",
    "batallas/resultado/",
    "batallas/resultado/?p=1900",
    "batallas/resultado/?o=-6",
    "batallas/resultado/?q=jugador777",
    "batallas/resultado/?q=jugador",
    "batallas/resultado/?batalla__participaciones__entrenador=77",
]


def poblar():
    from entrenadores.models import Entrenador, Equipo
    from nucleo.bd import sql
    from tests.apoyo.datos import cargar_catalogo

    def insertar(tabla, columnas, filas):
        huecos = sql.huecos(columnas.split(","))
        sql.ejecutar_varias(f"INSERT INTO {tabla} ({columnas}) VALUES ({huecos})", list(filas))

    cargar_catalogo()
    azar, ahora, ids = Random(1), sql.ahora(), range(1, ENTRENADORES + 1)
    parejas = dict(enumerate((azar.sample(ids, 2) for _ in range(BATALLAS)), start=1))
    asientos = [(n, lado, id) for n, par in parejas.items() for lado, id in enumerate(par)]
    with sql.transaccion():
        Entrenador.objects.bulk_create(Entrenador(id=n, username=f"jugador{n}") for n in ids)
        Equipo.objects.bulk_create(
            Equipo(entrenador_id=n, nombre="uno", miembros=[{"id": n, "especie": "mew"}] * 3)
            for n in ids
        )
        insertar("sobres_sobre", "entrenador_id, tipo_id, gratis", ((n, 1, True) for n in ids))
        insertar(
            "entrenadores_pokemon",
            "entrenador_id, especie_id, nivel, experiencia",
            ((azar.choice(ids), azar.randint(1, 151), 10 + n % 40, 0) for n in range(POKEMON)),
        )
        insertar(
            "batallas_batalla",
            "id, creada, jugador1, jugador2, bot, tiempo_turno, instantanea, semilla",
            (
                (n, ahora, f"jugador{uno}", f"jugador{otro}", "", 20, "x" * 1500, "")
                for n, (uno, otro) in parejas.items()
            ),
        )
        insertar(
            "batallas_resultado",
            "batalla_id, fecha, ganador, motivo, nodo, duracion, turnos, resumen, jugadas",
            ((n, ahora, "", "nula", "arena", 60, n % 30, "x" * 100, "11" * 12) for n in parejas),
        )
        insertar(
            "batallas_participacion",
            "batalla_id, lado, entrenador_id, recompensa",
            ((*asiento, "") for asiento in asientos),
        )
        insertar(
            "entrenadores_apunte",
            "entrenador_id, fecha, cantidad, motivo, referencia",
            ((id, ahora, 30, "batalla", n) for n, _, id in asientos),
        )
    return Entrenador.objects.create_superuser("profe")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.ajustes"  # A data folder that is thrown away.
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    call_command("migrate", verbosity=0)
    cliente = Client(headers={"host": "localhost"})
    cliente.force_login(poblar())
    for pagina in PAGINAS:
        tiempos = []
        for _ in range(3):
            antes = time.process_time()
            assert cliente.get(f"/admin/{pagina}").status_code == 200, pagina
            tiempos.append(time.process_time() - antes)
        print(f"{1000 * statistics.median(tiempos):6.0f} ms  {pagina}")


if __name__ == "__main__":
    main()
