"""Voiding battles: taking back all that they gave, and saying first what cannot be taken back."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import orjson
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Greatest

from aulas import actos, temporadas
from aulas.actos import Autor
from aulas.models import ARCHIVO, Alumno, Grupo
from aulas.moderacion.amanos import batallas_de
from batallas.models import Batalla, Participacion, Puntuacion
from entrenadores import monedero, reglas, rotulos
from entrenadores.models import Pokemon
from nucleo.bd import cambios
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import Recompensa
from nucleo.nombres import enumerar
from torneos import organizacion
from torneos.models import Cruce
from torneos.reglas.cuadro import Sistema

NOTA_DE_ANULADA = " Anulada por un docente: no cuenta."


@dataclass(frozen=True)
class Anulacion:
    """Battles that a teacher may void, and what each side was paid."""

    batallas: list[Batalla]
    pagos: list[tuple[Participacion, Recompensa]]

    @classmethod
    def de(cls, alumno: Alumno, ids: Sequence[int], a_su_cargo: QuerySet[Grupo]) -> "Anulacion":
        """Those of the student's battles that still stand."""
        batallas = batallas_de(alumno).filter(pk__in=ids, resultado__anulada=False)
        lados = Participacion.objects.filter(batalla__in=batallas).order_by("batalla", "lado")
        propios = Q(entrenador__alumno__grupo=None) | Q(entrenador__alumno__grupo__in=a_su_cargo)
        if ajeno := lados.exclude(propios).first():
            raise ErrorDeJuego(
                "batalla_no_anulable",
                f"En la batalla {ajeno.batalla_id} jugó alguien del grupo de otro docente. Puede "
                "anularla quien lleve los dos grupos, o un superusuario.",
                403,
            )
        if recuperado := lados.filter(recompensa="").first():
            raise ErrorDeJuego(
                "batalla_no_anulable",
                f"La batalla {recuperado.batalla_id} se recuperó de battles.log, que no dice lo "
                "que pagó. Desmárcala; un superusuario puede ajustar el Elo y las monedas en "
                "/admin/.",
            )
        con_nombres = lados.select_related("entrenador", "batalla__resultado")
        pagos = [(lado, orjson.loads(lado.recompensa)) for lado in con_nombres]
        return cls(list(batallas.order_by("pk")), pagos)

    def lo_que_queda(self) -> list[str]:
        """A sentence for each thing that voiding them now would not take back."""
        return [*self._monedas_gastadas(), *self._pokemon_sin_vuelta(), *self._cuadros_que_siguen()]

    def aplicar(self, autor: Autor, alumno: Alumno) -> None:
        """Call it inside `sql.transaccion()`."""
        if not self.batallas:
            return
        corregidas: set[tuple[int, str]] = set()
        for lado, pago in self.pagos:
            if monedas := min(pago["monedas"], monedero.saldo(lado.entrenador_id)):
                monedero.pagar(lado.entrenador_id, -monedas, "anulacion", str(lado.batalla_id))
            _retirar_experiencia(lado.entrenador_id, pago)
            if lado.elo is not None:
                corregidas |= _retirar_elo(lado, pago["elo"])
        for temporada_id, variante in corregidas:
            temporadas.reordenar(temporada_id, variante)
        Participacion.objects.filter(batalla__in=self.batallas).update(elo=None)
        for batalla in self.batallas:
            organizacion.anular_batalla(batalla.pk)
            batalla.resultado.resumen += NOTA_DE_ANULADA
            batalla.resultado.anulada = True
            batalla.resultado.save(update_fields=["resumen", "anulada"])
        cambios.marcar("battles.log", cambios.ENTERO)
        cambios.marcar(ARCHIVO)
        cuantas = actos.contar(len(self.batallas), "batalla")
        cuales = enumerar(str(batalla.pk) for batalla in self.batallas)
        actos.anotar(autor, alumno.grupo, f"Anuló {cuantas} de {alumno}: {cuales}.")

    def _monedas_gastadas(self) -> Iterator[str]:
        cobradas: Counter[Any] = Counter()
        for lado, pago in self.pagos:
            cobradas[lado.entrenador] += pago["monedas"]
        for cuenta, monedas in cobradas.items():
            if (faltan := monedas - cuenta.monedas) > 0:
                yield f"{cuenta} ya gastó {faltan} de las {monedas} monedas que ganó."

    def _pokemon_sin_vuelta(self) -> Iterator[str]:
        progresos = defaultdict(list)
        for lado, pago in self.pagos:
            for progreso in pago["pokemon"]:
                progresos[lado.entrenador, progreso["id"]].append(progreso)
        todos = Pokemon.objects.filter(pk__in=[id for _, id in progresos])
        duenos = dict(todos.values_list("pk", "entrenador"))
        for (cuenta, id), suyos in progresos.items():
            especie = rotulos.rotulo(suyos[-1]["especie"])
            if duenos.get(id) != cuenta.pk:
                yield f"{especie} #{id} ya no es de {cuenta}, y conserva su experiencia."
            elif any(progreso["evoluciones"] for progreso in suyos):
                yield f"{especie} #{id}, de {cuenta}, sigue evolucionado."

    def _cuadros_que_siguen(self) -> Iterator[str]:
        cruces = Cruce.objects.filter(
            batalla__in=self.batallas,
            torneo__sistema=Sistema.ELIMINATORIA,
            torneo__cruces__ronda__gt=F("ronda"),
        )
        for batalla, torneo in cruces.values_list("batalla", "torneo").distinct():
            yield (
                f"El torneo {torneo} ya emparejó la ronda siguiente: quien ganó la batalla "
                f"{batalla} conserva su pase."
            )


def _retirar_experiencia(entrenador_id: int, pago: Recompensa) -> None:
    suyos = Pokemon.objects.filter(entrenador=entrenador_id)
    for progreso in pago["pokemon"]:
        # The top level cuts a gain short. 172fe2a did not record `experiencia_anterior`.
        antes = reglas.xp_total(progreso["nivel_anterior"], progreso.get("experiencia_anterior", 0))
        despues = reglas.xp_total(progreso["nivel"], progreso["experiencia"])
        if pokemon := suyos.filter(pk=progreso["id"]).first():
            pokemon.nivel, pokemon.experiencia = reglas.retroceder(
                pokemon.nivel, pokemon.experiencia, min(pago["xp"], despues - antes)
            )
            pokemon.save(update_fields=["nivel", "experiencia"])


def _retirar_elo(lado: Participacion, puntos: int) -> set[tuple[int, str]]:
    """From the season that counted the battle. Returns the closed ladder that changed, if any."""
    batalla, resultado = lado.batalla, lado.batalla.resultado
    gano = resultado.ganador == (batalla.jugador1, batalla.jugador2)[lado.lado]
    cuenta = "victorias" if gano else "derrotas"
    menos = {"elo": F("elo") - puntos, cuenta: Greatest(F(cuenta) - 1, 0)}
    marca = temporadas.marca_de(lado.entrenador_id, batalla.variante, resultado.fecha)
    if marca is None:
        suyas = Puntuacion.objects.filter(entrenador=lado.entrenador_id)
        suyas.filter(variante=batalla.variante).update(**menos)
        return set()
    marca.update(**menos)
    return set(marca.values_list("temporada", "variante"))
