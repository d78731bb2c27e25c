"""The `problemas` of `academia.dat`. It only adds: an answer that was seen cannot be unseen."""

from collections import defaultdict
from datetime import date
from typing import Annotated, Any

from pydantic import BeforeValidator

from academia.archivos.seccion import Seccion
from academia.models.problemas import Respuesta, Resultado
from entrenadores.archivos.citas import Cita, Cuentas
from nucleo.archivos import Entero, Esquema, Informe, entre, validos
from nucleo.archivos.esquema import mostrar, texto
from nucleo.nombres import citar


def _dia(valor: Any) -> date:
    try:
        return date.fromisoformat(texto(valor).strip())
    except ValueError:
        raise ValueError(f"debe ser como 2025-03-31, no {mostrar(valor)}") from None


Dia = Annotated[date, BeforeValidator(_dia)]
# An id that this release lacks is kept: a later one may have shipped it.
_Ids = list[Annotated[Entero, entre(1, 1_000_000)]]


class _Jornada(Esquema):
    dia: Dia
    acertados: _Ids = []
    corregidos: _Ids = []
    fallados: _Ids = []


class _Historial(Cita):
    dias: list[_Jornada] = []


class Problemas(Seccion[list[_Historial]]):
    nombre = "problemas"

    def exportar(self) -> list[Any]:
        cuentas: dict[tuple[str, str], dict[date, dict[str, list[int]]]] = defaultdict(dict)
        filas = Respuesta.objects.order_by(
            "entrenador", "dia", "resultado", "problema"
        ).values_list(
            "entrenador__username", "entrenador__identidad", "dia", "resultado", "problema"
        )
        for usuario, identidad, dia, resultado, problema in filas:
            jornada = cuentas[usuario, identidad].setdefault(dia, {})
            jornada.setdefault(f"{resultado}s", []).append(problema)
        return [
            {
                "usuario": usuario,
                "identidad": identidad,
                "dias": [{"dia": dia.isoformat(), **jornada} for dia, jornada in dias.items()],
            }
            for (usuario, identidad), dias in cuentas.items()
        ]

    def leer(self, crudos: list[Any], informe: Informe) -> list[_Historial]:
        return validos(_Historial, crudos, "problemas de", "usuario", informe)

    def aplicar(self, leido: list[_Historial], cuentas: Cuentas, informe: Informe) -> None:
        for historial in leido:
            donde = f"problemas de {citar(historial.usuario)}"
            if (id := cuentas.resolver(historial, donde, informe)) is not None:
                _sumar(id, historial, donde, informe)


def _sumar(entrenador_id: int, historial: _Historial, donde: str, informe: Informe) -> None:
    escritas = {
        (problema, jornada.dia): resultado
        for jornada in historial.dias
        for resultado in reversed(Resultado)
        for problema in getattr(jornada, f"{resultado}s")
    }
    suyas = Respuesta.objects.filter(entrenador_id=entrenador_id)
    guardadas = {(r.problema, r.dia): r for r in suyas}
    nuevas, corregidas = [], []
    for (problema, dia), resultado in escritas.items():
        guardada = guardadas.get((problema, dia))
        if guardada is None:
            nuevas.append(
                Respuesta(
                    entrenador_id=entrenador_id, problema=problema, dia=dia, resultado=resultado
                )
            )
        elif guardada.resultado == Resultado.FALLADO and resultado != Resultado.FALLADO:
            guardada.resultado = Resultado.CORREGIDO  # The first try that this server saw stands.
            corregidas.append(guardada)
    Respuesta.objects.bulk_create(nuevas, batch_size=500)
    Respuesta.objects.bulk_update(corregidas, ["resultado"], batch_size=500)
    if not (nuevas or corregidas):
        informe.igual()
    elif guardadas:
        informe.cambio(donde, f"{len(nuevas) + len(corregidas)} más")
    else:
        informe.alta(donde)
