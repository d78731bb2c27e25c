from entrenadores import monedero
from nucleo import azar
from nucleo.comandos import Sesion, comando
from nucleo.mensajes.sobres import (
    ABRIR_SOBRE,
    COMPRAR_SOBRE,
    TIENDA,
    SobreAbierto,
    SobreComprado,
    Tienda,
)
from sobres import tienda

GRUPO = "Sobres"


@comando(
    "tienda",
    responde=TIENDA,
    ayuda="Muestra los sobres en venta, sus precios y sus probabilidades.",
    grupo=GRUPO,
    lectura=True,
    publico=True,
)
def ver_tienda(sesion: Sesion) -> Tienda:
    return {
        "sobres": [tipo.datos() for tipo in tienda.en_venta()],
        "monedas": monedero.saldo(sesion.entrenador_id) if sesion.entrenador_id else None,
    }


@comando(
    "comprar_sobre <tipo> [precio=]",
    responde=COMPRAR_SOBRE,
    ayuda="Compra un sobre de la tienda. Con precio=, solo si sigue costando eso.",
    grupo=GRUPO,
    ejemplo="comprar_sobre basico",
    completa=("tipo_de_sobre",),
    resto=True,
)
def comprar_sobre(sesion: Sesion, tipo: str, *, precio: str | None = None) -> SobreComprado:
    return tienda.comprar(sesion.entrenador_id, tipo, precio)


@comando(
    "abrir_sobre [id_sobre|ultimo]",
    responde=ABRIR_SOBRE,
    ayuda="Abre un sobre y guarda sus Pokémon en tu inventario.",
    grupo=GRUPO,
    ejemplo="abrir_sobre ultimo",
    completa=("sobre",),
    resto=True,
)
def abrir_sobre(sesion: Sesion, cual: str = "ultimo") -> SobreAbierto:
    return tienda.abrir(sesion.entrenador_id, cual, azar.para(sesion.usuario))
