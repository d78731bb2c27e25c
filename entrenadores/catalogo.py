"""The current catalogue, read once per change, whichever process made the change."""

from collections import defaultdict

from entrenadores import efectos
from entrenadores.fichas import Catalogo, FichaDeEspecie, FichaDeMovimiento
from entrenadores.models import Aprendizaje, AprendizajeTactico, Efectividad, Especie
from nucleo.bd import cambios

ARCHIVO = "pokemon.dat"
_leido: tuple[int, Catalogo] | None = None


def vigente() -> Catalogo:
    global _leido
    sello = cambios.sello(ARCHIVO)
    leido = _leido
    if leido is None or leido[0] != sello:
        leido = _leido = sello, _leer()
    return leido[1]


def _leer() -> Catalogo:
    primeros, segundos = _aprendidos(Aprendizaje), _aprendidos(AprendizajeTactico)
    especies = {
        especie.nombre: FichaDeEspecie(
            id=especie.pk,
            numero=especie.numero,
            nombre=especie.nombre,
            tipos=especie.tipos,
            salud_base=especie.salud_base,
            ataque_base=especie.ataque_base,
            defensa_base=especie.defensa_base,
            velocidad_base=especie.velocidad_base,
            rareza=especie.rareza,
            movimientos=tuple(movimiento.clasico() for movimiento in primeros[especie.pk]),
            evolucion_a=especie.evolucion_a.nombre if especie.evolucion_a else None,
            nivel_evolucion=especie.nivel_evolucion,
            movimientos_tacticos=tuple(segundos[especie.pk] or primeros[especie.pk]),
        )
        for especie in Especie.objects.select_related("evolucion_a")
    }
    tabla: dict[str, dict[str, float]] = {}
    for celda in Efectividad.objects.exclude(factor=1):
        tabla.setdefault(celda.ataca, {})[celda.defiende] = celda.factor
    return Catalogo(especies, tabla)


def _aprendidos(
    modelo: type[Aprendizaje | AprendizajeTactico],
) -> dict[int, list[FichaDeMovimiento]]:
    movimientos: dict[int, list[FichaDeMovimiento]] = defaultdict(list)
    campos = ("nombre", "tipo", "poder", "precision", "prioridad", "efectos", "usos")
    filas = modelo.objects.values_list("especie_id", *(f"movimiento__{c}" for c in campos))
    for especie_id, nombre, tipo, poder, precision, prioridad, texto, usos in filas:
        movimientos[especie_id].append(
            FichaDeMovimiento(nombre, tipo, poder, precision, prioridad, efectos.leer(texto), usos)
        )
    return movimientos
