"""The view's fields, as the workshop explains them, and real views to show them on. Pure."""

from random import Random

from batallas.bots.lineas import elegir_linea
from entrenadores.fichas import Catalogo
from nucleo.mensajes.batalla import Vista
from taller import partidas
from taller.partidas import Reglas

# By name, or by `parent.name` where a name has two meanings. Text between backticks is code.
CAMPOS = {
    "acciones": "Todo lo que puedes responder ahora. Devuelve uno de estos textos.",
    "fase": '`"equipo"`: eliges tres. `"accion"`: atacas o cambias. `"relevo"`: el tuyo cayó, y '
    "sacas otro.",
    "opciones": "Qué haría cada movimiento tuyo al rival, en el orden de `movimientos`. Fuera de "
    'la fase `"accion"` está vacía.',
    "propio": "Tu lado.",
    "rival": "El lado del rival.",
    "prestados": "Los seis Pokémon entre los que se elige. Son los mismos para los dos.",
    "banca": "Los tuyos que podrían entrar, y cómo les va por tipos contra el del rival.",
    "mas_veloz": 'Quién ataca primero: `"propio"`, `"rival"`, o `None` si no se sabe.',
    "tabla": "Por cuánto se multiplica el daño: `tabla[tipo del ataque][tipo del que lo recibe]`. "
    "Lo que no está vale 1.",
    "sucesos": "Lo que pasó en el turno anterior, en orden.",
    "turno": "El número de esta decisión.",
    "turnos_restantes": "Si llega a 0, gana quien conserve más salud.",
    "variante": 'Las reglas. En el taller, siempre `"espejo"`.',
    "id_batalla": "El número de la batalla.",
    "segundos": "Lo que puedes pensar cada vez.",
    "activo": 'El Pokémon que lucha. En la fase `"equipo"` es `None`.',
    "equipo": "Tus tres Pokémon, también los caídos.",
    "rival.equipo": "Los suyos que ya han salido.",
    "restantes": "Cuántos siguen en pie.",
    "puesto": "El lugar del activo en `equipo`, desde 0.",
    "protegio": "Acaba de protegerse, y ahora le fallaría.",
    "usuario": "Su nombre.",
    "id": 'Su número, para `"elegir 4,1,6"` y `"cambiar #4"`.',
    "especie": "Qué Pokémon es.",
    "tipos": "Sus tipos: uno o dos.",
    "salud_actual": "La que le queda. Con 0, ha caído.",
    "salud_maxima": "La que tiene al empezar.",
    "ataque": "Cuanto más alto, más daño hace.",
    "defensa": "Cuanto más alta, menos daño recibe.",
    "velocidad": "El más veloz ataca primero.",
    "condicion": '`"quemadura"`, `"paralisis"`, `"veneno"`, `"sueno"` o `None`.',
    "dormido": "Cuántos turnos lleva dormido.",
    "etapas": "Cuánto han subido o bajado su ataque, su defensa y su velocidad: de -6 a 6.",
    "movimientos": "Sus movimientos.",
    "nombre": 'Se usa así: `"ataque " + nombre`.',
    "tipo": "El tipo del movimiento.",
    "poder": "Su fuerza. Con 0 no daña, y solo tiene `efectos`.",
    "precision": "Cuántas veces acierta de cada 100.",
    "prioridad": "El de más prioridad va antes, aunque sea más lento.",
    "usos": "Cuántas veces se puede usar. `None` es sin límite.",
    "usos_restantes": "Cuántas le quedan.",
    "efectos": "Lo que hace además del daño.",
    "clase": '`"condicion"`, `"etapa_propia"`, `"etapa_rival"`, `"curar"`, `"drenar"`, '
    '`"retroceso"` o `"proteger"`.',
    "cual": "Qué condición causa, o qué etapa cambia.",
    "cantidad": "Cuántas etapas, o qué porcentaje.",
    "probabilidad": "Cuántas veces ocurre de cada 100.",
    "dano_minimo": "Lo menos que quita, si acierta.",
    "dano_maximo": "Lo más que quita.",
    "efectividad": "Por cuánto multiplican los tipos el daño: 2 es muy eficaz, y 0 no hace nada.",
    "fallaria": "Solo en los que no dañan: por qué no haría nada ahora, o `None` si serviría.",
    "inflige": "La efectividad de su mejor ataque contra el rival.",
    "recibe": "La del mejor ataque del rival contra él.",
    "suceso": 'Qué pasó: `"ataque"`, `"cambio"`, `"debilitado"`, `"fallo"`…',
    "jugador": "De quién fue.",
}


def ejemplos(catalogo: Catalogo) -> dict[str, Vista]:
    """The first view of each phase, in a battle between two practice bots."""
    combate = Reglas("espejo", 1, catalogo).combate(0, ("tu_bot", "normal"))
    vistas: dict[str, Vista] = {}
    azar = Random(1)
    while len(vistas) < 3 and (lados := combate.pendientes()):
        for lado in lados:
            vista = partidas.evento(combate, lado, 0, partidas.SEGUNDOS_POR_ELECCION)
            if lado == 0:
                vistas.setdefault(vista["fase"], vista)
            combate.elegir(lado, elegir_linea("normal" if lado else "facil", vista, azar))
    return vistas
