"""The admin's forms. They ask the file's schemas, so whatever is saved can be imported again."""

import hashlib
from typing import Any, ClassVar

from django import forms
from django.utils.functional import cached_property

from duelos import models
from duelos.archivos import ordenar
from duelos.esquemas import campos, etapas, luchadores
from duelos.reglas.mapa import SOLIDAS, TRANSITABLES
from entrenadores.admin.campos import CampoDeNombre
from nucleo.archivos.formato import volcar
from nucleo.archivos.informe import Informe
from nucleo.archivos.lector import Ilegible, interpretar_texto
from nucleo.comandos import Datos
from nucleo.nombres import citar, numero
from nucleo.web.admin import Formulario, rechazar

_SIN_ELEMENTO = [("", "ninguno"), *models.ELEMENTOS]
_DEL_GOLPE = {f"golpe_{campo}": campo for campo in luchadores.GolpeFuerte.model_fields}
_DEL_ENCUENTRO = ("id", "enemigo", "opcional", "ruta", "dialogo")
_VISTAS = "VISTAS"
Fila = dict[str, str]


def _bloque(rotulo: str, filas: int, ayuda: str, *, obligatorio: bool = False) -> forms.CharField:
    estilo = "font-family: monospace; width: min(100%, 60em); white-space: pre"
    area = forms.Textarea({"rows": filas, "style": estilo, "spellcheck": "false"})
    return forms.CharField(label=rotulo, widget=area, help_text=ayuda, required=obligatorio)


def _revisar(esquema: type[campos.Contenido], registro: Datos, modelo: Any) -> list[str]:
    """The record's problems. With none, the model takes the values that an import would."""
    informe = Informe()
    if valido := esquema.validar(registro, "", informe):
        for campo, valor in valido.model_dump(exclude={"encuentros"}).items():
            setattr(modelo, campo, valor)
    return informe.problemas


class _Contenido(Formulario[Any]):
    esquema: ClassVar[type[campos.Contenido]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "clave" in self.fields:
            ayuda = self.fields["clave"].help_text
            self.fields["clave"] = CampoDeNombre(max_length=campos.LARGO_DE_NOMBRE)
            self.fields["clave"].help_text = ayuda

    def problemas(self) -> list[str]:
        raise NotImplementedError

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        for problema in [] if self.errors else self.problemas():
            campo = problema.split()[0].rstrip(":")
            if campo in self.fields:
                causa = problema.removeprefix(campo).lstrip(": ")
                self.add_error(campo, causa[0].upper() + causa[1:])
            else:
                self.add_error(None, problema)


class _Luchador(_Contenido):
    elemento = forms.ChoiceField(choices=models.ELEMENTOS)
    segundo_elemento = forms.ChoiceField(choices=_SIN_ELEMENTO, required=False)
    ataques = _bloque("Ataques", 6, "Uno por línea, así: Brasa: fuego", obligatorio=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        luchador = self.instance
        self.initial.update(zip(("elemento", "segundo_elemento"), luchador.elementos, strict=False))
        lineas = (f"{ataque['nombre']}: {ataque['elemento']}" for ataque in luchador.ataques)
        self.initial["ataques"] = "\n".join(lineas)

    def clean_ataques(self) -> list[Datos]:
        lineas = [linea for linea in self.cleaned_data["ataques"].splitlines() if linea.strip()]
        rechazar([f"A {citar(x)} le falta «: elemento»." for x in lineas if ":" not in x])
        partes = (linea.rpartition(":") for linea in lineas)
        return [{"nombre": nombre, "elemento": elemento} for nombre, _, elemento in partes]

    def problemas(self) -> list[str]:
        elementos = (self.cleaned_data["elemento"], self.cleaned_data["segundo_elemento"])
        self.instance.elementos = list(filter(None, elementos))
        return _revisar(self.esquema, self.instance.registro(), self.instance)


class DePersonaje(_Luchador):
    esquema = luchadores.Personaje


class DeEnemigo(_Luchador):
    esquema = luchadores.Enemigo
    golpe_nombre = forms.CharField(label="Nombre", required=False)
    golpe_elemento = forms.ChoiceField(label="Elemento", choices=_SIN_ELEMENTO, required=False)
    golpe_control = forms.IntegerField(label="Control", required=False)
    golpe_tras = forms.IntegerField(
        label="Tras", required=False, help_text="Cuántos ataques normales da antes de anunciarlo."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        golpe = self.instance.golpe_fuerte or {}
        self.initial.update({propio: golpe.get(campo) for propio, campo in _DEL_GOLPE.items()})

    def problemas(self) -> list[str]:
        escritos = {campo: self.cleaned_data[propio] for propio, campo in _DEL_GOLPE.items()}
        golpe = {campo: valor for campo, valor in escritos.items() if valor not in (None, "")}
        self.instance.golpe_fuerte = golpe or None
        return [problema.replace("golpe_fuerte ", "golpe_", 1) for problema in super().problemas()]


class DeEtapa(_Contenido):
    esquema = etapas.Etapa
    mapa = _bloque(
        "Mapa",
        27,
        " · ".join(
            f"{titulo}: " + ", ".join(f"«{signo}» {que}" for signo, que in signos.items())
            for titulo, signos in (("Se pisa", TRANSITABLES), ("No se pisa", SOLIDAS))
        ),
    )
    vecinos = _bloque(
        "Vecinos",
        6,
        'Como en duelos.dat: [{"nombre": "Eva", "figura": "vecina", "lugar": "3,4", '
        '"dialogo": "saludo"}]',
    )
    dialogos = _bloque(
        "Diálogos",
        20,
        'Como en duelos.dat: [{"clave": "saludo", "texto": "Hola.", "opciones": [{"texto": "Chao.",'
        ' "sigue": null}], "revela": false, "duelo": false}]',
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["mapa"] = "\n".join(self.instance.mapa)
        for campo in ("vecinos", "dialogos"):
            self.initial[campo] = volcar(ordenar(getattr(self.instance, campo), campo)).decode()

    def clean_mapa(self) -> list[str]:
        return [fila for fila in self.cleaned_data["mapa"].splitlines() if fila.strip()]

    def clean_vecinos(self) -> Any:
        return self._json("vecinos")

    def clean_dialogos(self) -> Any:
        return self._json("dialogos")

    def _json(self, campo: str) -> Any:
        try:
            return interpretar_texto(self.cleaned_data[campo].replace("\r\n", "\n") or "[]")
        except Ilegible as error:
            raise forms.ValidationError(list(error.args)) from None

    def problemas(self) -> list[str]:
        """Only each field's own. The whole is checked with the enemies, which come later."""
        todos = _revisar(self.esquema, self.instance.registro([]), self.instance)
        propios = [problema for problema in todos if problema != etapas.SIN_RIVAL]
        self.instance.campos_validos = not propios
        return propios


def _filas_guardadas(etapa: models.Etapa) -> list[Fila]:
    """As a page that showed them would send them."""
    filas = etapa.encuentros.values(*_DEL_ENCUENTRO) if etapa.pk else []
    return [
        {campo: str(valor) for campo, valor in fila.items()}
        | {"opcional": "on" if fila["opcional"] else ""}
        for fila in filas
    ]


def _resumir(filas: list[Fila]) -> str:
    return hashlib.sha256(volcar(filas)).hexdigest()[:16]


class DeEncuentros(forms.BaseInlineFormSet[models.Encuentro, models.Etapa, Any]):
    """The page remembers the rows that it showed. If they have changed since, it takes the new."""

    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, *args, **kwargs)
        self._choca, self._actuales = False, _filas_guardadas(self.instance)
        vistas = self.data.get(self.add_prefix(_VISTAS))
        if vistas and vistas != _resumir(self._actuales):
            self._choca = _resumir(self._filas_enviadas()) != vistas
            self._poner_las_actuales()

    @cached_property
    def management_form(self) -> Any:
        gestion = super().management_form
        gestion.fields[_VISTAS] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=_resumir(self._actuales)
        )
        return gestion

    def _filas_enviadas(self) -> list[Fila]:
        filas = (
            {campo: self.data.get(f"{self.prefix}-{n}-{campo}", "") for campo in _DEL_ENCUENTRO}
            for n in range(
                min(numero(self.data.get(self.add_prefix("TOTAL_FORMS"), "")) or 0, 1000)
            )
            if f"{self.prefix}-{n}-DELETE" not in self.data
        )
        return [fila for fila in filas if any(fila.values())]

    def _poner_las_actuales(self) -> None:
        cuantas = str(len(self._actuales))
        campos = {
            "TOTAL_FORMS": cuantas,
            "INITIAL_FORMS": cuantas,
            _VISTAS: _resumir(self._actuales),
        }
        for n, fila in enumerate(self._actuales):
            campos |= {f"{n}-{campo}": valor for campo, valor in fila.items()}
        self.data = {self.add_prefix(campo): valor for campo, valor in campos.items()}

    def clean(self) -> None:
        super().clean()
        if self._choca:
            raise forms.ValidationError(
                "Otra pestaña o duelos.dat cambió los enemigos mientras editabas, y no se ha "
                "guardado nada. Estos son los de ahora: repite en ellos tu cambio y guarda."
            )
        if any(self.errors) or not getattr(self.instance, "campos_validos", False):
            return
        quedan = [
            fila.instance
            for fila in self.forms
            if fila.cleaned_data and not fila.cleaned_data.get("DELETE")
        ]
        registro = self.instance.registro(quedan)
        rechazar(_revisar(etapas.Etapa, registro, self.instance))
        for encuentro, escrito in zip(quedan, registro["encuentros"], strict=True):
            limpio = etapas.Encuentro.model_validate(escrito)
            encuentro.ruta, encuentro.dialogo = limpio.ruta, limpio.dialogo or ""
