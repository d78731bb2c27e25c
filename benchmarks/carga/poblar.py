"""Fills a new data folder for a benchmark. It runs inside `manage.py shell`."""

from random import Random

from django.contrib.auth.hashers import make_password

from batallas.models import Batalla, Participacion, Puntuacion, Resultado
from batallas.motor import registro
from benchmarks.carga.medida import EQUIPOS
from entrenadores import catalogo, cuentas
from entrenadores.models import Acceso, Apunte, Entrenador, Pokemon
from entrenadores.reglas import Ejemplar
from nucleo.bd import sql

MONEDAS = 1_000_000


def poblar(entrenadores: int, pokemon_cada_uno: int = 3, batallas: int = 0) -> None:
    """Trainer `n` is `j<n>`, has the token `t<n>`, and has one of the example's teams loaded."""
    vigente, azar, clave = catalogo.vigente(), Random(1), make_password("1234")
    with sql.transaccion():
        todos = Entrenador.objects.bulk_create(
            Entrenador(username=f"j{n}", password=clave, monedas=MONEDAS)
            for n in range(entrenadores)
        )
        Puntuacion.objects.bulk_create(
            Puntuacion(entrenador=uno, variante="clasica", elo=round(azar.gauss(1000, 120)))
            for uno in todos
        )
        Apunte.objects.bulk_create(
            Apunte(entrenador=uno, cantidad=MONEDAS, motivo="bienvenida") for uno in todos
        )
        Acceso.objects.bulk_create(
            Acceso(pk=cuentas.resumir(f"t{n}"), entrenador=uno, de_consola=True, clave=clave)
            for n, uno in enumerate(todos)
        )
        for n, uno in enumerate(todos):
            nombres = [*EQUIPOS[n % 2], *azar.sample(list(vigente.especies), pokemon_cada_uno - 3)]
            suyos = Pokemon.objects.bulk_create(
                Pokemon(entrenador=uno, especie_id=vigente.especies[nombre].id)
                for nombre in nombres
            )
            cargado = [{"id": p.pk, "especie": e} for p, e in zip(suyos, nombres[:3], strict=False)]
            Entrenador.objects.filter(pk=uno.pk).update(cargado=cargado)
        for desde in range(0, batallas, 5000):
            _historia(todos, min(5000, batallas - desde), azar)


def _historia(todos: list[Entrenador], cuantas: int, azar: Random) -> None:
    """Finished battles, with rows of the real size."""
    vigente = catalogo.vigente()
    uno, otro = ([Ejemplar.de(vigente.especies[e], 10) for e in equipo] for equipo in EQUIPOS)
    instantanea = registro.escribir_instantanea(registro.fotografiar(uno, otro, vigente.tabla))
    rivales = [azar.sample(todos, 2) for _ in range(cuantas)]
    batallas = Batalla.objects.bulk_create(
        Batalla(jugador1=a.username, jugador2=b.username, instantanea=instantanea, semilla="0" * 32)
        for a, b in rivales
    )
    Resultado.objects.bulk_create(
        Resultado(
            batalla=batalla,
            ganador=batalla.jugador1,
            motivo="rendicion",
            nodo="nodo1",
            duracion=60,
            turnos=10,
            jugadas="pp" * 10,
            resumen=f"{batalla.jugador1} venció a {batalla.jugador2} por rendición en 10 turnos.",
        )
        for batalla in batallas
    )
    Participacion.objects.bulk_create(
        Participacion(entrenador=entrenador, batalla=batalla, lado=lado, elo=1000)
        for batalla, pareja in zip(batallas, rivales, strict=True)
        for lado, entrenador in enumerate(pareja)
    )
