"""`duelos.dat`: characters, enemies and stages. An import adds and updates, and never deletes."""

from dataclasses import dataclass
from typing import Any

from duelos import models
from duelos.esquemas import etapas, luchadores
from duelos.esquemas.campos import Contenido
from nucleo.archivos.esquema import Esquema
from nucleo.archivos.formas import buscar, desenvolver, registros, validos
from nucleo.archivos.formato import volcar
from nucleo.archivos.informe import Informe, Origen
from nucleo.archivos.lector import Ilegible
from nucleo.archivos.registro import Archivo, registrar
from nucleo.comandos import Datos
from nucleo.nombres import citar, enumerar, sugerir


@dataclass(frozen=True)
class Seccion:
    nombre: str
    que: str
    esquema: type[Contenido]
    modelo: type[models.Personaje | models.Enemigo | models.Etapa]


SECCIONES = (
    Seccion("personajes", "personaje", luchadores.Personaje, models.Personaje),
    Seccion("enemigos", "enemigo", luchadores.Enemigo, models.Enemigo),
    Seccion("etapas", "etapa", etapas.Etapa, models.Etapa),
)
# PostgreSQL keeps a JSON object's keys in an order of its own. The file has the schemas' order.
_ORDEN_DE_CLAVES: dict[str, type[Esquema]] = {
    "ataques": luchadores.Ataque,
    "golpe_fuerte": luchadores.GolpeFuerte,
    "vecinos": etapas.Vecino,
    "dialogos": etapas.Dialogo,
    "opciones": etapas.Opcion,
}
Leido = dict[Seccion, list[Datos]]


@registrar
class Duelos(Archivo[Leido]):
    nombre = models.ARCHIVO
    orden = 40
    senas = frozenset(seccion.nombre for seccion in SECCIONES)

    def exportar(self) -> bytes:
        secciones = {
            seccion.nombre: [ordenar(uno.registro()) for uno in seccion.modelo.objects.all()]
            for seccion in SECCIONES
        }
        return volcar({"formato": self.formato, **secciones})

    def leer(self, documento: Any, informe: Informe) -> Leido:
        documento = desenvolver(documento)
        colecciones = {seccion: buscar(documento, seccion.nombre) for seccion in SECCIONES}
        if all(coleccion is None for coleccion in colecciones.values()):
            raise Ilegible("Debe ser un objeto con las listas personajes, enemigos y etapas.")
        informe.ignorados.update(c for c in documento if buscar({c: c}, *self.senas) is None)
        leido = {}
        for seccion, coleccion in colecciones.items():
            crudos = [] if coleccion is None else registros(coleccion, "clave", informe)
            buenos = validos(seccion.esquema, crudos, seccion.que, "clave", informe)
            leido[seccion] = [bueno.model_dump() for bueno in buenos]
        return leido

    def aplicar(self, leido: Leido, informe: Informe) -> None:
        for seccion, nuevos in leido.items():
            actuales = {uno.clave: uno for uno in seccion.modelo.objects.all()}
            for registro in nuevos:
                _guardar(seccion, actuales.pop(registro["clave"], None), registro, informe)
            if actuales and informe.origen is Origen.EDICION and not informe.problemas:
                informe.aviso(
                    seccion.nombre,
                    f"lo que falta en el archivo no se borra: {enumerar(map(citar, actuales))}. "
                    "Bórralo desde la administración.",
                )


def ordenar(valor: Any, campo: str = "") -> Any:
    if isinstance(valor, list):
        return [ordenar(elemento, campo) for elemento in valor]
    if not isinstance(valor, dict):
        return valor
    claves = _ORDEN_DE_CLAVES[campo].model_fields if campo in _ORDEN_DE_CLAVES else valor
    return {clave: ordenar(valor[clave], clave) for clave in claves if clave in valor}


def _guardar(
    seccion: Seccion, actual: models.Contenido | None, registro: Datos, informe: Informe
) -> None:
    donde = f"{seccion.que} {citar(registro['clave'])}"
    previo = actual.registro() if actual else {}
    if previo == registro:
        informe.igual()
        return
    campos = dict(registro)
    encuentros = campos.pop("encuentros", [])
    enemigos = {e.clave: e for e in models.Enemigo.objects.all()} if encuentros else {}
    ausentes = [
        f"no existe el enemigo {citar(clave)}. {sugerir(clave, enemigos, 'Añádelo a enemigos.')}"
        for clave in dict.fromkeys(encuentro["enemigo"] for encuentro in encuentros)
        if clave not in enemigos
    ]
    if informe.problema(donde, *ausentes):
        return
    guardado, _ = seccion.modelo.objects.update_or_create(clave=campos["clave"], defaults=campos)
    if isinstance(guardado, models.Etapa) and encuentros != previo.get("encuentros"):
        guardado.encuentros.all().delete()
        for encuentro in encuentros:
            propios = {
                "enemigo": enemigos[encuentro["enemigo"]],
                "dialogo": encuentro["dialogo"] or "",
            }
            guardado.encuentros.create(**encuentro | propios)
    if actual:
        informe.cambio(donde, enumerar(c for c in registro if registro[c] != previo[c]))
    else:
        informe.alta(donde)
