"""On PostgreSQL, a write that names no locks stops every other. No player may ask for one."""

from nucleo.comandos import COMANDOS
from tests.apoyo.azar import sufijo

# These must succeed, so that they reach their writes. The rest send their own examples.
GUION = """
    ana: crear_equipo x onix,abra,eevee; editar_equipo x abra,onix,eevee; usar_equipo x
    ana: borrar_equipo x; seleccionar_equipo onix,abra,eevee; comprar_sobre basico; abrir_sobre
    ana: intercambiar {luis} mew ditto; retar {luis}; bloquear {luis}; desbloquear {luis}
    ana: reportar {luis} hace trampa; unirse_grupo {codigo}; liberar mew; novedades
    ana: buscar_batalla; cancelar; crear_sala; salir_sala; retar {luis}
    luis: aceptar {ana}; decir hola; pasar; rendirse; practicar; ataque 1; rendirse
    luis: analizar; analizar
    luis: laberinto jugar Ejemplo; laberinto abandonar; duelo iniciar; duelo rendirse
    luis: ruta; ruta empezar 1,2,3; ruta seguir; rendirse; ruta tabla; ruta tabla semana
    luis: crear_torneo Copa; unirse_torneo {torneo}; salir_torneo; unirse_torneo {torneo}
    ana: unirse_torneo {torneo}
    luis: renombrar_torneo {torneo} Otra; expulsar_torneo {torneo} {ana}
    luis: readmitir_torneo {torneo} {ana}
    ana: unirse_torneo {torneo}
    luis: iniciar_torneo {torneo}; pausar_torneo {torneo}
    luis: cancelar_torneo {torneo}; cambiar_clave 1234 otra; cambiar_clave 1234 otra
"""


def test_ninguna_orden_toma_la_base_entera(banco_postgres):
    banco, culpables = banco_postgres, set()
    jugadores = {"ana": banco.jugador(0), "luis": banco.jugador(0).preparar()}
    banco.dar(jugadores["ana"], "onix", "abra", "eevee", "mew")
    banco.dar(jugadores["luis"], "ditto")
    datos = {quien: jugador.usuario for quien, jugador in jugadores.items()}
    datos["codigo"] = f"K{sufijo()}".upper()[:8]
    assert banco.orden("inscripcion", "abierta").returncode == 0  # A group would close it.
    grupo = "INSERT INTO aulas_grupo (nombre, plegado, codigo) VALUES (?, ?, ?)"
    banco.sql(grupo, datos["codigo"], datos["codigo"].lower(), datos["codigo"])
    exclusivas = banco.carpeta / "trampas" / "nodo1.exclusivas"

    def pedir(jugador, linea, **campos):
        exclusivas.unlink(missing_ok=True)
        respuesta = jugador.pedir(linea, **campos)
        if exclusivas.exists():
            culpables.add(linea)
        return respuesta

    for renglon in GUION.strip().splitlines():
        quien, _, lineas = renglon.strip().partition(":")
        for linea in lineas.split(";"):
            unica = "repetida" if "cambiar_clave" in linea else sufijo()
            respuesta = pedir(jugadores[quien], linea.strip().format(**datos), unica=unica)
            assert respuesta["ok"], (linea, respuesta)
            datos["torneo"] = respuesta["datos"].get("id_torneo", datos.get("torneo"))

    eva = banco.jugador(0).preparar()
    # Their examples name other tests' accounts, or would end this session.
    propias = {
        "conectar": f"conectar {eva.usuario} 1234",
        "registrarse": f"registrarse n{sufijo()} 1234",
        "desconectar": "desconectar",
        "salir": "salir",
    }
    for nombre, comando in COMANDOS.items():
        if nombre not in propias:
            pedir(eva, comando.ejemplo or comando.nombre)
    for linea in ("rendirse", "salir_sala", "salir_torneo", *propias.values()):
        pedir(eva, linea)
    assert culpables == set()


def test_un_archivo_que_solo_crece_se_marca_una_vez_por_transaccion(banco_postgres):
    """Once for each row, importing a long log would take the square of its length."""
    banco, usuario = banco_postgres, banco_postgres.jugador(0).usuario
    marcas = "SELECT coalesce(sum(numero), 0) FROM nucleo_revision WHERE archivo = 'progreso.log'"
    for _ in range(2):
        antes = banco.valor(marcas)
        banco.sql(
            "INSERT INTO entrenadores_hecho (entrenador_id, clase, clave, tema, valor, fecha)"
            " SELECT id, 'duelo', 'colonia', '', n, now()"
            " FROM entrenadores_entrenador, generate_series(1, 3) n WHERE username = ?",
            usuario,
        )
        assert banco.valor(marcas) == antes + 1
