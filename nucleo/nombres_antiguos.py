"""Released names that have moved. Each still works, so programs written against them do too.

The project's own code uses only the new ones.
"""

# A module's old path, and its path now. None is a package that only holds such modules.
MODULOS: dict[str, str | None] = {
    "batallas.actas": "batallas.partida.actas",
    "batallas.arranque": "batallas.partida.arranque",
    "batallas.espectadores": "batallas.partida.espectadores",
    "batallas.finales": "batallas.partida.finales",
    "batallas.liquidacion": "batallas.partida.liquidacion",
    "batallas.nodo": None,
    "batallas.nodo.actor": "batallas.partida.actor",
    "batallas.nodo.capa": "nodos.capa",
    "batallas.nodo.cluster": "nodos.cluster",
    "batallas.nodo.contexto": "nodos.local",
    "batallas.nodo.emision": "batallas.partida.emision",
    "batallas.nodo.enlace": "nodos.enlace",
    "batallas.nodo.jugador": "nodos.conexion",
    "batallas.nodo.mensajes": "batallas.partida.mensajes",
    "batallas.nodo.porteria": "nodos.sesiones",
    "batallas.nodo.red": "nodos.red",
    "batallas.nodo.supervisor": "batallas.partida.supervisor",
    "batallas.nodo.vida": "nodos.ciclo",
    "batallas.presencias": "nodos.presencias",
    "batallas.rivales": "batallas.encuentros.rivales",
    "batallas.salas": "batallas.encuentros.salas",
    "batallas.views": "batallas.web.views",
    "pokebatalla.archivos.archivador": "pokebatalla.archivos.carpeta",
    "pokebatalla.archivos.archivero": "pokebatalla.archivos.sincronizador",
    "pokebatalla.consola.mando": "pokebatalla.consola.controlador",
    "pokebatalla.caos.auditoria.expediente": "pokebatalla.caos.auditoria.evidencia",
    "pokebatalla.consumers": "nodos.consumidor",
}

# By a module's path now: an old `name` or `Class.member`, and what it is now. That is a name in the
# same module or class, or `module:name`. A member that moved to a module gets the instance first.
# `name(old=new, …)` also renames a function's arguments.
NOMBRES: dict[str, dict[str, str]] = {
    "nucleo.sql": {"transaccion_llana": "pokebatalla.adaptadores:transaccion_llana"},
    "batallas.models": {"Presencia": "nodos.models:Presencia"},
    "batallas.motor.registro": {
        "Elecciones": "batallas.reglamentos:Elecciones",
        "Reconstruccion": "batallas.reglamentos:Reconstruccion",
        "elecciones_de": "batallas.reglamentos:elecciones_de",
        "leer_instantanea": "batallas.reglamentos:leer_instantanea",
        "reconstruir": "batallas.reglamentos:reconstruir",
        "repetir": "batallas.reglamentos:repetir",
    },
    "batallas.partida.actas": {
        "Acta": "BatallaGuardada",
        "Desposeida": "BatallaAjena",
        "direccion_de": "nodos.presencias:direccion_de",
    },
    "batallas.partida.actor": {"ConsumidorDeBatalla.vivir": "ejecutar"},
    "batallas.partida.emision": {"Emision.a_jugador": "pokebatalla.adaptadores:a_jugador"},
    "laberintos.comandos": {
        "SesionConPeticion": "nucleo.comandos:Sesion",
        "jugar": "pokebatalla.adaptadores:orden_de_jugar",
        "pista": "pokebatalla.adaptadores:orden_de_pista",
    },
    "laberintos.partidas": {
        "abandonar": "pokebatalla.adaptadores:abandonar_laberinto",
        "iniciar": "pokebatalla.adaptadores:iniciar_laberinto",
        "jugar": "pokebatalla.adaptadores:jugar_en_laberinto",
    },
    "nodos.ciclo": {
        "Vida": "CicloDelNodo",
        "CicloDelNodo.morir": "detener",
        "CicloDelNodo.nacer": "registrar",
        "CicloDelNodo.porteria": "sesiones",
        "CicloDelNodo.supervisor": "pokebatalla.adaptadores:supervisor",
        "CicloDelNodo.vivir": "ejecutar",
    },
    "nodos.cluster": {
        "Latido": "pokebatalla.adaptadores:Latido",
        "batallas_de": "batallas.partida.reparto:batallas_de",
        "latir": "pokebatalla.adaptadores:latir",
        "menos_cargado": "batallas.partida.reparto:menos_cargado",
    },
    "nodos.conexion": {
        "Jugador": "ConexionDeJugador",
        "ConexionDeJugador.ordenar": "batallas.partida.envio:ordenar",
        "ConexionDeJugador.porteria": "pokebatalla.adaptadores:porteria",
    },
    "nodos.consumidor": {"Conectado": "pokebatalla.adaptadores:Conectado"},
    "nodos.enlace": {
        "Sobre": "Lote",
        "Enlace.abrir_sobre": "recibir_lote(sobre=lote)",
        "Enlace.cerrar_sobre": "preparar_lote",
    },
    "nodos.local": {
        "Contexto": "NodoLocal",
        "NodoLocal.despertar": "batallas.partida.reparto:despertar",
        "NodoLocal.en_duda": "latido_atrasado",
        "NodoLocal.mostrar": "batallas.partida.entrega:mostrar",
        "NodoLocal.salir_de_dudas": "esperar_un_latido",
    },
    "nodos.presencias": {
        "con_fin_pendiente": "batallas.partida.finales:con_fin_pendiente",
        "situaciones": "batallas.encuentros.situaciones:situaciones",
    },
    "nodos.sesiones": {
        "Porteria": "Sesiones",
        "Sesiones.guardar_acuses": "pokebatalla.adaptadores:guardar_acuses",
        "Sesiones.reenviar_finales": "pokebatalla.adaptadores:reenviar_finales",
    },
    "pokebatalla.archivos.carpeta": {"Archivador": "CarpetaDeDatos"},
    "pokebatalla.archivos.cuentas.revisar": {
        "ANTICUADO": "pokebatalla.archivos.cuentas.reconocer:ANTICUADO",
        "revisiones": "pokebatalla.archivos.cuentas.revisiones:numeros",
    },
    "pokebatalla.caos.auditoria": {
        "auditar": "auditar(expediente=evidencia)",
    },
    "pokebatalla.caos.auditoria.bienes": {
        "duenos": "duenos(expediente=evidencia)",
        "experiencia": "experiencia(expediente=evidencia)",
        "monedas": "monedas(expediente=evidencia)",
    },
    "pokebatalla.caos.auditoria.evidencia": {"Expediente": "Evidencia"},
    "pokebatalla.caos.auditoria.resultados": {
        "elo": "elo(expediente=evidencia)",
        "liquidadas": "liquidadas(expediente=evidencia)",
        "repetibles": "repetibles(expediente=evidencia)",
    },
    "pokebatalla.caos.auditoria.sesiones": {
        "finales": "finales(expediente=evidencia)",
        "sin_castigos": "sin_castigos(expediente=evidencia)",
        "sin_errores": "sin_errores(expediente=evidencia)",
    },
    "pokebatalla.caos.auditoria.turnos": {
        "coherentes": "coherentes(expediente=evidencia)",
        "recibidos": "recibidos(expediente=evidencia)",
        "respuestas": "respuestas(expediente=evidencia)",
    },
    "pokebatalla.caos.fallos": {"Verdugo": "InyectorDeFallos"},
    "pokebatalla.caos.informe": {
        "redactar": "redactar(expediente=evidencia)",
    },
    "pokebatalla.archivos.sincronizador": {
        "Archivero": "Sincronizador",
        "archivando": "sincronizando",
    },
    "pokebatalla.consola.controlador": {
        "ACCIONES": "pokebatalla.adaptadores:ACCIONES",
        "Mando": "Controlador",
    },
}
