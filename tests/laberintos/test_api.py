import json

import pytest
from django.db import connection

from entrenadores.models import Logro
from laberintos import historial, solucionador
from laberintos.models import Laberinto, Partida
from tests.laberintos.apoyo import SOLUCION, TRAMPA, celda


def rechazo(jugador, metodo, ruta):
    """The status and code of a request that must change nothing."""
    antes = list(Partida.objects.values())
    estado, cuerpo = jugador.pedir(metodo, ruta)
    assert set(cuerpo) == {"error", "mensaje"}
    assert list(Partida.objects.values()) == antes
    return estado, cuerpo["error"]


def test_la_lista_trae_solo_lo_publicado_y_solo_lo_que_se_muestra(ana, juan):
    juan.guardar(celda(publicado=False))
    lista = ana.get("laberintos")
    assert [set(uno) for uno in lista] == [{"id", "nombre", "imagen", "descripcion"}] * 3
    borrador = Laberinto.objects.get(clave="celda").pk
    for id in (borrador, 0, 10**30):
        assert rechazo(ana, "POST", f"laberintos/{id}/iniciar") == (404, "laberinto_desconocido")


def test_el_ejemplo_se_gana_en_veinte_pasos_y_solo_la_primera_huida_paga(ana):
    for premio, monedas in ((100, 200), (0, 200)):
        assert (ana.iniciar()["inventario"], ana.partida["par"]) == ([], 20)
        resultados = [ana.hacer(paso)["resultado"] for paso in SOLUCION]
        de_cada = {"Ir": "movido", "Agarrar": "agarrado", "Usar": "habilitada", "Salir": "ganado"}
        assert resultados == [de_cada[paso.split()[0]] for paso in SOLUCION]
        assert [ana.partida[c] for c in ("estado", "pasos", "premio")] == ["ganada", 20, premio]
        assert ana.get("sesion")["monedas"] == monedas


def test_la_solucion_de_diecinueve_pasos_falla_en_el_catorce(ana):
    ana.iniciar()
    ana.hacer(*SOLUCION[:8], "Usar piedra", "Agarrar punta de pala", *SOLUCION[8:11])
    ruta = f"partidas/{{p}}/acciones/{ana.accion('Ir a 6', en='3')}"
    assert (ana.partida["pasos"], rechazo(ana, "POST", ruta)) == (13, (409, "accion_lejana"))


def test_lo_bloqueado_no_viaja_ni_se_puede_hacer(ana):
    enviado = json.dumps(ana.iniciar(), ensure_ascii=False)
    for secreto in ("Ir a 8", "Agarrar punta de pala", "se deshace", "La fragua sigue"):
        assert secreto not in enviado
    ana.hacer("Ir a 1", "Ir a 3")
    bloqueada = ana.accion("Usar llave mística") + 1
    assert rechazo(ana, "POST", f"partidas/{{p}}/acciones/{bloqueada}") == (409, "accion_bloqueada")
    ana.hacer("Ir a 1", "Agarrar llave mística", "Ir a 3", "Usar llave mística")
    assert ana.accion("Ir a 4") == bloqueada


def test_usar_donde_no_sirve_o_sin_llevarlo_es_nada_y_no_cuesta(ana):
    ana.iniciar()
    [piedra] = ana.hacer("Ir a 2", "Agarrar piedra", "Ir a 0", "Ir a 1", "Ir a 3")["inventario"]
    antes = ana.get("partidas/{p}")
    sin_llave = f"acciones/{ana.accion('Usar llave mística')}"
    for ruta in (f"inventario/{piedra['id']}/usar", "inventario/999/usar", sin_llave):
        assert ana.post(f"partidas/{{p}}/{ruta}")["resultado"] == "nada"
        assert ana.get("partidas/{p}") == antes


def test_se_tira_se_recoge_y_se_usa_desde_el_inventario(ana):
    ana.iniciar()
    [llave] = ana.hacer(*TRAMPA[:3])["inventario"]
    ruta = f"partidas/{{p}}/inventario/{llave['id']}"
    assert ana.post(f"{ruta}/tirar")["resultado"] == "tirado"
    assert rechazo(ana, "POST", f"{ruta}/tirar") == (404, "objeto_ausente")
    assert ana.hacer("Agarrar llave mística")["inventario"] == [llave]
    assert (ana.post(f"{ruta}/usar")["resultado"], ana.partida["inventario"]) == ("habilitada", [])


def test_un_doble_clic_actua_una_vez_con_clave_o_sin_ella(ana):
    ana.iniciar()
    ir = f"partidas/{{p}}/acciones/{ana.accion('Ir a 2')}"
    assert ana.post(ir, **{"Idempotency-Key": "k"}) == ana.post(ir, **{"Idempotency-Key": "k"})
    agarrar = f"partidas/{{p}}/acciones/{ana.accion('Agarrar piedra')}"
    assert ana.post(agarrar)["pasos"] == 2
    assert rechazo(ana, "POST", agarrar) == (409, "accion_agotada")
    assert rechazo(ana, "POST", "partidas/{p}/acciones/999") == (404, "accion_desconocida")


RUTAS = ["acciones/1", "inventario/1/usar", "inventario/1/tirar", "abandonar"]


def test_la_partida_de_otro_no_se_ve_ni_se_toca_ni_influye(ana, jugador):
    ana.iniciar()
    ana.hacer("Ir a 2", "Agarrar piedra")
    luis = jugador("luis")
    luis.partida = ana.partida
    for metodo, ruta in [("GET", ""), ("GET", "/pista"), *(("POST", f"/{r}") for r in RUTAS)]:
        assert rechazo(luis, metodo, "partidas/{p}" + ruta) == (404, "partida_desconocida")
    assert luis.get("partidas") == []
    assert luis.iniciar()["inventario"] == []
    assert luis.hacer("Ir a 2", "Agarrar piedra")["resultado"] == "agarrado"


@pytest.mark.parametrize("ganada", [True, False])
def test_una_partida_terminada_no_admite_nada(ana, ganada):
    ana.iniciar()
    ana.hacer(*SOLUCION) if ganada else ana.post("partidas/{p}/abandonar")
    for metodo, ruta in [("GET", "pista"), *(("POST", ruta) for ruta in RUTAS)]:
        assert rechazo(ana, metodo, "partidas/{p}/" + ruta) == (409, "partida_terminada")


def test_hay_una_partida_abierta_por_laberinto_cada_una_con_su_inventario(ana):
    ana.iniciar()
    ejemplo = ana.hacer("Ir a 2", "Agarrar piedra")
    assert ana.iniciar("La casona de la tía Eulalia")["inventario"] == []
    retomada = ana.iniciar()
    assert retomada == {campo: ejemplo[campo] for campo in retomada}


def test_avisa_en_el_paso_en_que_deja_de_haber_salida(ana):
    ana.iniciar()
    assert [ana.hacer(paso)["ganable"] for paso in TRAMPA] == [True] * 4 + [False]
    pista = ana.get("partidas/{p}/pista")
    assert (pista["ganable"], pista["accion"]) == (False, None)


@pytest.mark.parametrize(("puesto", "par"), [(0, 20), (1, 42), (2, 36)])
def test_siguiendo_las_pistas_cada_laberinto_de_serie_se_gana_en_su_par(ana, puesto, par):
    ana.iniciar(ana.get("laberintos")[puesto]["nombre"])
    for faltan in range(par, 0, -1):
        pista = ana.get("partidas/{p}/pista")
        assert pista["faltan"] == faltan
        ana.post(f"partidas/{{p}}/acciones/{pista['accion']['id']}")
    assert [ana.partida[campo] for campo in ("estado", "pasos", "par")] == ["ganada", par, par]


def test_editar_o_borrar_el_laberinto_no_dana_partidas_ni_historial(ana, juan):
    ana.iniciar()
    ana.post("partidas/{p}/abandonar")
    ana.iniciar()
    ana.hacer(*SOLUCION[:5])
    juan.cambiar("ejemplo", **{**celda(), "clave": "ejemplo"})
    ana.hacer(*SOLUCION[5:10])
    juan.enviar("delete", "laberintos/ejemplo", version=juan.ficha("ejemplo")["version"])
    assert ana.hacer(*SOLUCION[10:])["id_laberinto"] is None
    resumen = [(p["laberinto"], p["estado"], p["pasos"]) for p in ana.get("partidas")]
    assert resumen == [("Ejemplo", "ganada", 20), ("Ejemplo", "abandonada", 0)]
    assert ana.get("partidas")[0]["id_partida"] == ana.partida["id_partida"]


def test_cambiarle_el_nombre_no_vuelve_a_pagar(ana, juan):
    juan.guardar(celda())
    for nombre, premio in (("La celda", 100), ("Otra celda", 0)):
        juan.cambiar("celda", nombre=nombre)
        ana.iniciar(nombre)
        ganada = ana.hacer("Agarrar llave", "Usar llave", "Ir a Patio", "Salir del laberinto")
        assert ganada["premio"] == premio


def test_el_historial_guarda_las_recientes_y_la_mejor_y_tolera_ediciones(ana, monkeypatch):
    monkeypatch.setattr(historial, "RECIENTES", 2)
    ana.iniciar()
    ana.hacer(*SOLUCION)
    logro = Logro.objects.get(juego=historial.JUEGO)
    logro.datos["partidas"] += [7, {"pasos": "muchos"}]
    logro.save()
    for _ in range(3):
        ana.iniciar()
        ana.post("partidas/{p}/abandonar")
    assert [p["estado"] for p in ana.get("partidas")] == ["abandonada", "abandonada", "ganada"]


def test_dos_cerrojos_para_un_objeto_se_distinguen(ana, juan):
    laberinto = celda()
    laberinto["habitaciones"][0]["acciones"].insert(
        1, {"usar": "llave", "habilita": {"agarrar": "polvo"}}
    )
    juan.guardar(laberinto)
    ana.iniciar("La celda")
    ana.hacer("Agarrar llave")
    assert ana.get("partidas/{p}/pista")["accion"]["nombre"] == "Usar llave (2)"
    assert ana.hacer("Usar llave (2)", "Ir a Patio")["ganable"]


def test_ninguna_busqueda_larga_corre_con_el_cerrojo_de_escritura(ana, monkeypatch):
    fuera, vistos, real = len(connection.atomic_blocks), [], solucionador.resolver

    def espia(*argumentos):
        vistos.append(len(connection.atomic_blocks))
        return real(*argumentos)

    monkeypatch.setattr(solucionador, "resolver", espia)
    ana.iniciar()
    ana.hacer("Ir a 1")
    ana.get("partidas/{p}/pista")
    assert len(vistos) >= 2
    assert set(vistos) == {fuera}


def test_sin_token_no_se_juega_y_openapi_describe_cada_ruta(client, db):
    rutas = client.get("/api/openapi.json").json()["paths"]
    propias = {r: m for r, m in rutas.items() if r.startswith(("/api/laberintos", "/api/partidas"))}
    assert len(propias) == 9
    for ruta, metodos in propias.items():
        [(metodo, operacion)] = metodos.items()
        assert operacion["description"] and operacion["responses"]["200"]["content"]
        concreta = ruta.format(id_laberinto=1, id_partida=1, id_accion=1, id_objeto=1)
        assert client.generic(metodo.upper(), concreta).status_code == 401
