import os
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import Q

from aulas import inscripcion
from batallas.models import Batalla, Sala, codigo_de_sala
from entrenadores import catalogo, cuentas
from entrenadores.ejemplo import EQUIPOS
from nucleo.archivos.base import Ids
from nucleo.bd import sql
from nucleo.nombres import enumerar
from pokebatalla.carpeta import programa
from pokebatalla.preparacion import preparar
from sobres.models import BienvenidaPreparada

_PASOS = [
    *((quien, f"conectar {quien} 1234") for quien in EQUIPOS),
    *((quien, "abrir_sobre ultimo") for quien in EQUIPOS),
    *((quien, f"crear_equipo {nombre} {lista}") for quien, (nombre, lista) in EQUIPOS.items()),
    ("ana", "crear_sala modo=1v1 tiempo_turno=20"),
    ("luis", f"unirse_sala {codigo_de_sala(1)}"),
    *((quien, f"usar_equipo {nombre}") for quien, (nombre, _) in EQUIPOS.items()),
    ("ana", f"iniciar_batalla {codigo_de_sala(1)}"),
]


class Command(BaseCommand):
    help = "Prepara esta carpeta de datos para seguir tal cual el ejemplo 11.1 del enunciado."
    requires_system_checks = ()

    def handle(self, *args: Any, **opciones: Any) -> None:
        preparar()
        with sql.transaccion():
            if causa := _impedimento():
                raise CommandError(f"El ejemplo no saldría tal cual: {causa}.\n{_otra_carpeta()}")
            for usuario, (_, lista) in EQUIPOS.items():
                BienvenidaPreparada(usuario, lista.split(",")).save()
        self.stdout.write(
            "Listo: los sobres de bienvenida de ana y de luis traerán los equipos del ejemplo.\n"
            f"Abre dos terminales, ejecuta {programa()} en cada una, y escribe:\n\n"
        )
        for quien, orden in _PASOS:
            self.stdout.write(f"  {quien + ':':6}{orden}")


def _impedimento() -> str | None:
    for usuario in EQUIPOS:
        suyas = Batalla.objects.filter(Q(jugador1=usuario) | Q(jugador2=usuario))
        if cuentas.por_su_nombre(usuario) or suyas.exists():
            return f"aquí ya se usó el nombre {usuario}"
    if Ids(Sala).gastados:
        return f"aquí ya hubo una sala {codigo_de_sala(1)}"
    if inscripcion.vigente() != inscripcion.Modo.ABIERTA:
        return "la inscripción de este servidor no está abierta"
    pedidas = (especie for _, lista in EQUIPOS.values() for especie in lista.split(","))
    if faltan := [especie for especie in pedidas if especie not in catalogo.vigente().especies]:
        return f"a este catálogo le falta {enumerar(faltan)}"
    return None


def _otra_carpeta() -> str:
    poner = '$env:POKEBATALLA_DATOS="{}"' if os.name == "nt" else "export POKEBATALLA_DATOS={}"
    sin_base = ", y sin DATABASE_URL" if os.environ.get("DATABASE_URL") else ""
    return (
        f"Usa una carpeta nueva{sin_base}; esta queda como está. En las dos terminales:\n\n"
        f"  {poner.format('~/pokebatalla-ejemplo')}\n\n"
        f"y después, en una de ellas: {programa()} ejemplo"
    )
