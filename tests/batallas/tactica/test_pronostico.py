"""The board's hints of what the rival would do, against turns that the engine really plays."""

from collections import Counter
from random import Random

from batallas.combate import Combate
from batallas.motor.estado import ATAQUES, CAMBIOS, Accion, Fase
from batallas.motor.sucesos import Ataque
from batallas.tactica.azar import Azar, Dados
from batallas.tactica.lectura import estado_de
from batallas.tactica.pronostico import pronosticar
from batallas.tactica.sucesos import Condicion, Etapa
from batallas.tactica.turno import resolver_turno
from batallas.variantes import ESPEJO, TACTICA
from entrenadores.reglas import Ejemplar


def posiciones(catalogo, batallas):
    """Random battles at each decision, with many support moves, so statuses and stages abound."""
    for semilla in range(batallas):
        azar = Random(semilla)
        especies = [catalogo.especies[e] for e in azar.sample(sorted(catalogo.especies), 6)]
        seis = [Ejemplar.de(especie, 10, id) for id, especie in enumerate(especies, 1)]
        variante = azar.choice([TACTICA, ESPEJO])
        combate = Combate(variante.preparar(catalogo, seis[:3], seis[3:], azar), str(semilla))
        while not combate.desenlace:
            if combate.estado.fase is Fase.ACCION:
                yield combate
            for lado in combate.pendientes():
                vista = combate.vista(lado)
                apoyos = [
                    f"ataque {o['nombre']}" for o in vista["opciones"] if not o["dano_maximo"]
                ]
                lineas = [*vista["acciones"], *(a for a in apoyos * 2 if a in vista["acciones"])]
                combate.elegir(lado, azar.choice(lineas))


def test_lo_que_anuncia_el_tablero_es_lo_que_pasa_al_jugar_el_turno(catalogo_puro):
    vistos = Counter()
    for combate in posiciones(catalogo_puro, 20):
        real, visto = combate.estado, estado_de(combate.vista(0))
        if real.condicion(1) == "sueno":
            continue
        for suya in set(real.acciones(1)).intersection(ATAQUES):
            for puesto in real.en_pie(0):
                mia = Accion.PASAR if puesto == real.activos[0] else CAMBIOS[puesto]
                minimo, maximo, afecta = pronosticar(visto, suya.movimiento, puesto)
                for porcentaje, anunciado in ((85, minimo), (100, maximo)):
                    dados = Dados(porcentaje, 0, 0, 11)
                    _, sucesos = resolver_turno(real, (mia, suya), Azar(0, (dados, dados)))
                    golpes = [s for s in sucesos if isinstance(s, Ataque)]
                    marcas = [s for s in sucesos if isinstance(s, Condicion | Etapa) and not s.lado]
                    cae = any(not golpe.salud_actual for golpe in golpes)
                    assert sum(golpe.dano for golpe in golpes) == anunciado
                    assert cae == (anunciado >= real.salud[0][puesto])
                    assert bool(golpes or marcas) == afecta
                    vistos[bool(golpes), cae, afecta] += 1
    assert len(vistos) == 4 and min(vistos.values()) > 50
