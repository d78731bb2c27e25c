"""`tienda.dat`: the pack types."""

from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ValidationInfo, model_validator

from entrenadores.archivos import AL_DEJAR_RAREZAS
from entrenadores.archivos.esquemas import OTRAS_RAREZAS, NombreNuevo
from entrenadores.fichas import RAREZAS
from nucleo import archivos
from nucleo.archivos import (
    Archivo,
    Entero,
    Esquema,
    Informe,
    Numero,
    Origen,
    Texto,
    entre,
    registrar,
)
from nucleo.archivos.esquema import nombre
from nucleo.archivos.formas import desenvolver
from nucleo.comandos import Datos
from nucleo.nombres import PALABRAS_DEL_JUEGO, citar, como_se_escribio, identificador
from sobres import tienda, validacion
from sobres.models import TipoDeSobre
from sobres.reglas import MAXIMO_POR_SOBRE, MINIMO_POR_SOBRE

AL_DEJAR_RAREZAS.append(validacion.problemas_al_dejar)

_SECCIONES = ("sobres", "tienda", "tipos_de_sobre", "tipos_sobre", "paquetes", "packs", "shop")
_MAXIMO_PRECIO = 2**31 - 1
Porcentaje = Annotated[Numero, entre(0, 100)]
Cantidad = Annotated[Entero, entre(MINIMO_POR_SOBRE, MAXIMO_POR_SOBRE)]


def _sin_prefijo(valor: Any, info: ValidationInfo) -> str:
    """`Sobre Básico` is `basico`, unless `sobre_basico` is really what this shop calls it."""
    largo = nombre(valor)
    corto = largo.removeprefix("sobre_")
    if corto == largo or TipoDeSobre.objects.filter(tipo=largo).exists():
        return largo
    propio = isinstance(info.context, Informe) and info.context.origen is Origen.RECONSTRUCCION
    return largo if propio and not TipoDeSobre.objects.filter(tipo=corto).exists() else corto


NombreDeSobre = Annotated[NombreNuevo, BeforeValidator(_sin_prefijo)]


class Probabilidades(Esquema):
    SINONIMOS = {
        rareza: (
            *(otra for otra, suya in OTRAS_RAREZAS.items() if suya == rareza),
            *(f"{prefijo}_{rareza}" for prefijo in ("prob", "probabilidad")),
        )
        for rareza in RAREZAS
    }
    comun: Porcentaje = Decimal(0)
    raro: Porcentaje = Decimal(0)
    epico: Porcentaje = Decimal(0)

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        if isinstance(crudo, list) and len(crudo) == len(RAREZAS):
            return dict(zip(RAREZAS, crudo, strict=True))
        return crudo

    @model_validator(mode="after")
    def _en_por_ciento(self) -> Self:
        """Odds that add up to about 1 are fractions. Noise from floats is dropped."""
        escala = 100 if self.comun + self.raro + self.epico < 2 else 1
        for rareza in RAREZAS:
            valor = round(getattr(self, rareza) * escala, 8)
            if valor != round(valor, 2):
                raise ValueError(f"{rareza} tiene más de dos decimales. Redondéalo")
            setattr(self, rareza, round(valor, 2))
        return self


class SobreEscrito(Esquema):
    """An optional field that is left out keeps the value that the pack type has."""

    SINONIMOS = {
        "tipo": ("nombre", "sobre", "tipo_sobre", "id", "name", "type"),
        "precio": ("costo", "coste", "valor", "price", "cost"),
        "minimo": ("min", "min_pokemon", "cantidad_minima"),
        "maximo": ("max", "max_pokemon", "cantidad_maxima"),
        "probabilidades": ("probabilidad", "probs", "rarezas", "odds", "probabilities"),
    }
    ROTULADO = "tipo"
    tipo: NombreDeSobre
    rotulo: Texto = ""
    precio: Annotated[Entero, entre(1, _MAXIMO_PRECIO)]
    minimo: Cantidad = MINIMO_POR_SOBRE
    maximo: Cantidad = MAXIMO_POR_SOBRE
    probabilidades: Probabilidades = Probabilidades()

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        """The odds may stand beside the price."""
        if not isinstance(crudo, dict):
            return crudo
        sueltas = {clave: valor for clave, valor in crudo.items() if Probabilidades.campo(clave)}
        if not sueltas:
            return crudo
        if "probabilidades" in map(cls.campo, crudo):
            raise ValueError("las probabilidades están dos veces, sueltas y agrupadas. Deja unas")
        return {c: v for c, v in crudo.items() if c not in sueltas} | {"probabilidades": sueltas}


Escritos = list[tuple[SobreEscrito, bool]]  # Each with whether it is on sale.


@registrar
class ArchivoDeTienda(Archivo[Escritos]):
    nombre = tienda.ARCHIVO
    orden = 20
    senas = frozenset({*_SECCIONES, *RAREZAS, "precio", "costo", "price", "probabilidades"})

    def exportar(self) -> bytes:
        tipos = list(TipoDeSobre.objects.all())
        documento = {"formato": self.formato, "sobres": [_escrito(t) for t in tipos if t.en_venta]}
        if retirados := [_escrito(tipo) for tipo in tipos if not tipo.en_venta]:
            documento["retirados"] = retirados
        return archivos.volcar(documento)

    def leer(self, documento: Any, informe: Informe) -> Escritos:
        def validos(coleccion: Any) -> list[SobreEscrito]:
            crudos = archivos.registros(coleccion, "tipo", informe)
            return archivos.validos(SobreEscrito, crudos, "sobre", "tipo", informe)

        en_venta = validos(
            archivos.seccion(documento, *_SECCIONES, informe=informe, aparte=("retirados",))
        )
        retirados = validos(archivos.buscar(desenvolver(documento), "retirados") or [])
        vendidos = {sobre.tipo for sobre in en_venta}
        return [(sobre, True) for sobre in en_venta] + [
            (sobre, False) for sobre in retirados if sobre.tipo not in vendidos
        ]

    def aplicar(self, leido: Escritos, informe: Informe) -> None:
        actuales = {tipo.tipo: tipo for tipo in TipoDeSobre.objects.all()}
        pobladas = validacion.rarezas_pobladas()
        for escrito, en_venta in leido:
            tipo = actuales.pop(escrito.tipo, None) or TipoDeSobre(tipo=escrito.tipo)
            antes = _resumen(tipo) if tipo.pk else None
            _copiar(escrito, tipo, en_venta)
            probabilidades = {rareza: getattr(tipo, rareza) for rareza in RAREZAS}
            problemas = validacion.problemas_de_suma(probabilidades)
            problemas += validacion.problemas_de_cantidad(tipo.minimo, tipo.maximo)
            if en_venta:
                problemas += validacion.problemas_de_rarezas(probabilidades, pobladas)
            if informe.problema(f"sobre {citar(tipo.tipo)}", *problemas):
                continue
            if informe.comparar(f"sobre {tipo.tipo}", antes, _resumen(tipo)):
                tipo.save()
        if informe.origen is not Origen.AJENO:
            for ausente in (tipo for tipo in actuales.values() if tipo.en_venta):
                informe.cambio(f"sobre {ausente.tipo}", "deja de venderse")
                ausente.en_venta = False
                ausente.save()


def _copiar(escrito: SobreEscrito, tipo: TipoDeSobre, en_venta: bool) -> None:
    campos = escrito.model_dump(include=escrito.model_fields_set)
    for campo, valor in (campos.pop("probabilidades", {}) | campos).items():
        setattr(tipo, campo, valor)
    tipo.en_venta = en_venta
    # `Sobre Mítico` is stored as `mitico`.
    escritos = tipo.rotulo, tipo.rotulo.partition(" ")[2]
    tipo.rotulo = max(como_se_escribio(uno, tipo.tipo, identificador) for uno in escritos)
    if tipo.rotulo.lower() == PALABRAS_DEL_JUEGO.get(tipo.tipo):  # It is shown so anyway.
        tipo.rotulo = ""


def _escrito(tipo: TipoDeSobre) -> Datos:
    return {"tipo": tipo.tipo, **({"rotulo": tipo.rotulo} if tipo.rotulo else {}), **tipo.datos()}


def _resumen(tipo: TipoDeSobre) -> Datos:
    return tipo.datos() | {"rotulo": tipo.rotulo, "en venta": "sí" if tipo.en_venta else "no"}
