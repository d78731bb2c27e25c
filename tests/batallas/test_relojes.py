from batallas.motor.parejas import Aspirante, emparejar
from batallas.motor.relojes import Conexion, Plazo, Relojes
from batallas.variantes import CLASICA
from entrenadores.reglas import Ejemplar

PRESENTE, AUSENTE, CORTADA = Conexion


def lados(*conexiones):
    return dict(enumerate(conexiones))


def test_el_reloj_del_turno_y_los_quince_segundos_corren_por_separado():
    relojes = Relojes(10, lados(PRESENTE, PRESENTE), 0)
    relojes.actualizar(lados(PRESENTE, AUSENTE), 3)
    assert relojes.proximo() == (10, Plazo.TURNO, 0)
    relojes.nuevo_turno(10)
    assert relojes.proximo() == (18, Plazo.GRACIA, 1)


def test_irse_y_volver_no_mueve_el_reloj_del_turno():
    relojes = Relojes(20, lados(PRESENTE, PRESENTE), 0)
    relojes.actualizar(lados(AUSENTE, PRESENTE), 1)
    relojes.actualizar(lados(PRESENTE, PRESENTE), 15)
    assert relojes.proximo() == (20, Plazo.TURNO, 0)


def test_si_se_van_los_dos_pierde_el_primero_en_agotar_su_plazo():
    relojes = Relojes(300, lados(PRESENTE, PRESENTE), 0)
    relojes.actualizar(lados(PRESENTE, AUSENTE), 1)
    relojes.actualizar(lados(AUSENTE, AUSENTE), 2)
    assert relojes.proximo() == (16, Plazo.GRACIA, 1)


def test_una_averia_reinicia_el_turno_y_los_quince_segundos():
    relojes = Relojes(20, lados(PRESENTE, AUSENTE), 0)
    relojes.perdonar(14)
    assert relojes.proximo() == (29, Plazo.GRACIA, 1)
    assert relojes.segundos_de_turno(14) == 20
    relojes.perdonar(5)
    assert relojes.proximo().cuando == 29


def test_a_quien_se_le_cae_el_nodo_le_espera_un_turno_entero_al_volver():
    relojes = Relojes(10, lados(PRESENTE, PRESENTE), 0)
    relojes.actualizar(lados(PRESENTE, CORTADA), 9)
    assert relojes.proximo() == (24, Plazo.GRACIA, 1)
    relojes.actualizar(lados(PRESENTE, PRESENTE), 12)
    assert relojes.proximo() == (22, Plazo.TURNO, 0)


def test_tras_un_reinicio_nada_corre_hasta_que_vuelve_el_primero():
    relojes = Relojes(20, lados(CORTADA, CORTADA), 0)
    assert relojes.proximo() == (600, Plazo.PAUSA, 0)
    relojes.actualizar(lados(PRESENTE, CORTADA), 500)
    assert relojes.proximo() == (515, Plazo.GRACIA, 1)
    assert relojes.segundos_de_turno(500) == 20


def test_una_practica_espera_a_quien_perdio_su_nodo_pero_no_a_quien_se_fue():
    for conexion, esperado in ((CORTADA, (605, Plazo.PAUSA, 0)), (AUSENTE, (20, Plazo.GRACIA, 0))):
        relojes = Relojes(60, lados(PRESENTE), 0)
        relojes.actualizar(lados(conexion), 5)
        assert relojes.proximo() == esperado


def test_la_busqueda_junta_a_los_mas_cercanos_y_el_margen_crece_con_la_espera():
    def parejas(*aspirantes):
        lista = [Aspirante(n, "x", elo, espera) for n, (elo, espera) in enumerate(aspirantes)]
        return [(uno.elo, otro.elo) for uno, otro in emparejar(lista)]

    assert parejas((1000, 0), (1090, 0), (1100, 0)) == [(1090, 1100)]
    assert parejas((1000, 0), (1300, 7)) == []
    assert parejas((1000, 0), (1300, 8)) == [(1000, 1300)]


def test_dos_novatos_se_juntan_ya_y_diez_niveles_de_mas_hacen_esperar(catalogo_puro):
    def aspirante(especie, nivel, espera=0):
        equipo = [Ejemplar.de(catalogo_puro.especies[especie], nivel)] * 3
        return Aspirante(nivel, especie, 1000, espera, CLASICA.fuerza(catalogo_puro, equipo))

    novato, afortunado = aspirante("pidgey", 10), aspirante("pidgeot", 10)
    assert emparejar([novato, afortunado])
    parecido = aspirante("rattata", 10)
    assert set(*emparejar([novato, afortunado, parecido])) == {novato, parecido}
    assert not emparejar([novato, aspirante("pidgey", 20, espera=12)])
    assert emparejar([novato, aspirante("pidgey", 20, espera=16)])
