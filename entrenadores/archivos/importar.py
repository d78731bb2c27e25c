"""Adding what a file says to the catalogue. Nothing that it leaves out is deleted."""

from django.apps import apps

from entrenadores import de_serie, efectos, validacion
from entrenadores.archivos import exportar
from entrenadores.archivos.esquemas import EspecieEscrita, MovimientoDeEspecie, MovimientoEscrito
from entrenadores.archivos.lectura import CatalogoEscrito, Tabla
from entrenadores.models import Aprendizaje, AprendizajeTactico, Efectividad, Especie, Movimiento
from nucleo.archivos import Informe
from nucleo.comandos import Datos
from nucleo.nombres import citar, como_se_escribio, identificador, sugerir

PorNombre = dict[str, Datos]


def aplicar(escrito: CatalogoEscrito, informe: Informe) -> None:
    movimientos, especies = (
        {nombre: {"rotulo": ""} | datos for nombre, datos in exportados.items()}
        for exportados in (exportar.movimientos(), exportar.especies())
    )
    definidos = _movimientos_definidos(escrito, movimientos, informe)
    propuestas = {e.especie: _propuesta(e, especies.get(e.especie)) for e in escrito.especies}
    _descartar_movimientos(definidos, movimientos, especies, informe)
    _descartar_invalidas(propuestas, especies, movimientos | definidos, informe)
    _guardar_movimientos(
        [
            m
            for n, m in definidos.items()
            if informe.comparar(f"movimiento {n}", movimientos.get(n), m)
        ]
    )
    _guardar_especies(
        [e for n, e in propuestas.items() if informe.comparar(f"especie {n}", especies.get(n), e)]
    )
    sin_segundo_juego = {
        e.especie for e in escrito.especies if "movimientos_tacticos" not in e.model_fields_set
    }
    de_serie.dar_movimientos(apps, sin_segundo_juego - set(especies))
    _guardar_tabla(escrito.tabla, informe)


def _movimientos_definidos(
    escrito: CatalogoEscrito, actuales: PorNombre, informe: Informe
) -> PorNombre:
    """Those in the file's own list, and those written out inside a species."""
    definidos: PorNombre = {}
    for listado in escrito.movimientos:
        if listado.nombre in definidos:
            informe.problema(
                f"movimiento {citar(listado.nombre)}",
                "está en «movimientos» y en «movimientos_de_apoyo». Déjalo en una sola lista.",
            )
        definidos.setdefault(listado.nombre, _completo(listado, actuales))
    for especie in escrito.especies:
        for movimiento in especie.movimientos:
            if movimiento.poder is None:
                continue
            nuevo = _completo(movimiento, actuales | definidos)
            donde = f"especie {citar(especie.especie)}"
            if movimiento.tipo is None:
                informe.problema(donde, f"al movimiento {movimiento.nombre} le falta el tipo.")
                continue
            otro = definidos.setdefault(movimiento.nombre, nuevo)
            if otro != nuevo | {"rotulo": otro["rotulo"]}:
                otros = [c for c in de_serie.CAMPOS_TACTICOS if otro[c] != nuevo[c]]
                informe.problema(
                    donde,
                    f"aquí {movimiento.nombre} es {_describir(nuevo, otros)}, "
                    f"y antes era {_describir(otro, otros)}. "
                    "Un movimiento es igual para todas las especies: deja un solo valor.",
                )
    return definidos


def _describir(movimiento: Datos, campos: list[str]) -> str:
    detalles = "".join(f", {campo} {movimiento[campo]}" for campo in campos)
    return f"de {movimiento['tipo']} con poder {movimiento['poder']}{detalles}"


def _completo(escrito: MovimientoEscrito | MovimientoDeEspecie, actuales: PorNombre) -> Datos:
    """What it leaves out comes from the move as it is now or, for a new one, as it is shipped."""
    previo = actuales.get(escrito.nombre) or de_serie.datos_tacticos(
        escrito.nombre, escrito.poder or 0
    )
    omitidos = set(de_serie.CAMPOS_TACTICOS) - escrito.model_fields_set
    if previo.get("poder") == 0 and escrito.poder:
        omitidos = set()  # An attack that takes a support move's name owes it nothing.
    completo = escrito.model_dump() | {campo: previo[campo] for campo in omitidos & set(previo)}
    return completo | {"rotulo": _rotulo(escrito.nombre, escrito, previo)}


def _rotulo(
    nombre: str, escrito: EspecieEscrita | MovimientoEscrito | MovimientoDeEspecie, previo: Datos
) -> str:
    if "rotulo" not in escrito.model_fields_set:
        return str(previo.get("rotulo", ""))
    return como_se_escribio(escrito.rotulo, nombre, identificador)


def _descartar_movimientos(
    definidos: PorNombre, actuales: PorNombre, especies: PorNombre, informe: Informe
) -> None:
    for nombre, movimiento in list(definidos.items()):
        poder = movimiento["poder"]
        problemas = validacion.problemas_de_efectos(poder, efectos.leer(movimiento["efectos"]))
        if not poder and nombre in actuales:
            lo_saben = [
                especie
                for especie, datos in especies.items()
                if nombre in datos["movimientos"] + datos["movimientos_tacticos"]
            ]
            antes = actuales[nombre]["poder"]
            problemas += validacion.problemas_al_cambiar_el_poder(antes, poder, lo_saben)
        if informe.problema(f"movimiento {citar(nombre)}", *problemas):
            del definidos[nombre]


def _propuesta(escrita: EspecieEscrita, actual: Datos | None) -> Datos:
    propuesta = escrita.model_dump()
    propuesta["movimientos"] = [movimiento.nombre for movimiento in escrita.movimientos]
    propuesta["rotulo"] = _rotulo(escrita.especie, escrita, actual or {})
    dados = set(escrita.model_fields_set)
    if "evolucion_a" in dados and escrita.evolucion_a is None:
        dados.add("nivel_evolucion")
    return {c: v if c in dados or actual is None else actual[c] for c, v in propuesta.items()}


def _descartar_invalidas(
    propuestas: PorNombre, especies: PorNombre, movimientos: PorNombre, informe: Informe
) -> None:
    """Leaving one out can break another that evolves into it, so go on until none falls."""
    while True:
        evoluciones = {n: e["evolucion_a"] for n, e in (especies | propuestas).items()}
        invalidas = [
            nombre
            for nombre, propuesta in propuestas.items()
            if informe.problema(
                f"especie {citar(nombre)}", *_problemas(propuesta, evoluciones, movimientos)
            )
        ]
        if not invalidas:
            return
        for nombre in invalidas:
            del propuestas[nombre]


def _problemas(
    especie: Datos, evoluciones: dict[str, str | None], movimientos: PorNombre
) -> list[str]:
    if faltan := [campo for campo in ("tipos", *exportar.ESTADISTICAS) if not especie[campo]]:
        return [f"{campo}: falta este campo." for campo in faltan]
    problemas = validacion.problemas_de_tipos(especie["tipos"])
    clasicos, tacticos = especie["movimientos"], especie["movimientos_tacticos"]
    de_apoyo = [n for n in clasicos + tacticos if n in movimientos and not movimientos[n]["poder"]]
    problemas += validacion.problemas_de_los_dos_juegos(clasicos, tacticos, de_apoyo)
    for nombre in dict.fromkeys(clasicos + tacticos):
        if nombre not in movimientos:
            salida = sugerir(nombre, movimientos, "Añádelo a «movimientos», con su tipo y poder.")
            problemas.append(f"No existe el movimiento {citar(nombre)}. {salida}")
    destino = especie["evolucion_a"]
    if destino is not None and destino not in evoluciones:
        salida = sugerir(destino, evoluciones, "Añádela, o quita la evolución.")
        problemas.append(f"Evoluciona a {citar(destino)}, que no es una especie válida. {salida}")
    return problemas + validacion.problemas_de_evolucion(
        especie["especie"], destino, especie["nivel_evolucion"], evoluciones
    )


def _guardar_movimientos(movimientos: list[Datos]) -> None:
    Movimiento.objects.bulk_create(
        [Movimiento(**movimiento) for movimiento in movimientos],
        update_conflicts=True,
        unique_fields=["nombre"],
        update_fields=["rotulo", "tipo", "poder", *de_serie.CAMPOS_TACTICOS],
    )


def _guardar_especies(especies: list[Datos]) -> None:
    copiados = ["rotulo", "numero", *exportar.ESTADISTICAS, "rareza", "nivel_evolucion"]
    filas = [
        Especie(
            nombre=especie["especie"],
            tipo1=especie["tipos"][0],
            tipo2="".join(especie["tipos"][1:]),
            **{campo: especie[campo] for campo in copiados},
        )
        for especie in especies
    ]
    Especie.objects.bulk_create(
        filas,
        update_conflicts=True,
        unique_fields=["nombre"],
        update_fields=["tipo1", "tipo2", *copiados],
    )
    ids = dict(Especie.objects.values_list("nombre", "pk"))
    movimientos = dict(Movimiento.objects.values_list("nombre", "pk"))
    for fila, especie in zip(filas, especies, strict=True):
        fila.pk, fila.evolucion_a_id = ids[fila.nombre], ids.get(especie["evolucion_a"])
    Especie.objects.bulk_update(filas, ["evolucion_a"], batch_size=200)
    Aprendizaje.objects.filter(especie__in=filas).delete()
    Aprendizaje.objects.bulk_create(
        Aprendizaje(especie_id=ids[especie["especie"]], movimiento_id=movimientos[nombre])
        for especie in especies
        for nombre in especie["movimientos"]
    )
    AprendizajeTactico.objects.filter(especie__in=filas).delete()
    AprendizajeTactico.objects.bulk_create(
        AprendizajeTactico(especie_id=ids[especie["especie"]], movimiento_id=movimientos[nombre])
        for especie in especies
        for nombre in especie["movimientos_tacticos"]
    )


def _guardar_tabla(escrita: Tabla, informe: Informe) -> None:
    """A row that the file gives is the whole row."""
    actual = exportar.tabla()
    for ataca, fila in escrita.items():
        antes = actual[ataca]
        defienden = sorted({*antes, *fila})
        if informe.comparar(
            f"tipo {ataca}",
            {d: f"×{antes.get(d, 1):g}" for d in defienden},
            {d: f"×{fila.get(d, 1):g}" for d in defienden},
        ):
            Efectividad.objects.filter(ataca=ataca).delete()
            Efectividad.objects.bulk_create(
                Efectividad(ataca=ataca, defiende=defiende, factor=factor)
                for defiende, factor in fila.items()
                if factor != 1
            )
