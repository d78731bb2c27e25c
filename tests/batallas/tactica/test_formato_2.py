"""A battle as format 2 stores it. Servers keep such rows for years, so never edit these values.

It has picks, replacements, burn, poison, sleep, stages, healing, draining, recoil and protection.
"""

import json

from batallas import reglamentos
from batallas.motor.estado import Desenlace, Motivo

INSTANTANEA = """
{"formato":2,"variante":"espejo","equipos":[[],[]],"niveles":[],"prestados":[
[1,"drowzee",["psiquico"],"comun",50,0,210,148,145,142,[
 ["psiquico","psiquico",90,100,0,null],["puno_drenaje","lucha",75,100,0,null,["drenar","",50,100]],
 ["barrera","psiquico",0,100,0,1,["etapa_propia","defensa",2,100]],
 ["hipnosis","psiquico",0,60,0,null,["condicion","sueno",0,100]]],"hypno",26],
[2,"paras",["bicho","planta"],"comun",50,0,185,170,155,125,[
 ["chupavidas","bicho",80,100,0,null,["drenar","",50,100]],["energibola","planta",90,100,0,null],
 ["espora","planta",0,100,0,null,["condicion","sueno",0,100]],
 ["sintesis","planta",0,100,0,2,["curar","",50,100]]],"parasect",24],
[3,"pidgey",["normal","volador"],"comun",50,0,190,145,140,156,[
 ["pajaro_osado","volador",120,100,0,null,["retroceso","",33,100]],
 ["onda_ignea","fuego",95,90,0,null,["condicion","quemadura",0,10]],
 ["respiro","volador",0,100,0,2,["curar","",50,100]],
 ["danza_pluma","volador",0,100,0,1,["etapa_rival","ataque",-2,100]]],"pidgeotto",18],
[4,"nidoran_m",["veneno"],"comun",50,0,196,157,140,150,[
 ["bomba_lodo","veneno",90,100,0,null,["condicion","veneno",0,30]],
 ["tierra_viva","tierra",90,100,0,null],
 ["toxico","veneno",0,90,0,null,["condicion","veneno",0,100]],
 ["proteccion","normal",0,100,4,3,["proteger","",0,100]]],"nidorino",16],
[5,"horsea",["agua"],"comun",50,0,180,140,170,160,[
 ["hidroariete","agua",85,100,0,null,["etapa_rival","defensa",-1,20]],
 ["rayo_hielo","hielo",90,100,0,null],
 ["danza_dragon","dragon",0,100,0,null,["etapa_propia","ataque",1,100],["etapa_propia","velocidad",1,100]],
 ["malicioso","normal",0,100,0,null,["etapa_rival","defensa",-1,100]]],"seadra",32],
[6,"nidoran_f",["veneno"],"comun",50,0,205,147,152,141,[
 ["bomba_lodo","veneno",90,100,0,null,["condicion","veneno",0,30]],
 ["tierra_viva","tierra",90,100,0,null],
 ["toxico","veneno",0,90,0,null,["condicion","veneno",0,100]],
 ["deteccion","lucha",0,100,4,3,["proteger","",0,100]]],"nidorina",16]],
"tabla":{"normal":{},"fuego":{"agua":0.5,"planta":2,"bicho":2},"agua":{"agua":0.5,"planta":0.5},
"planta":{"agua":2,"planta":0.5,"veneno":0.5,"volador":0.5,"bicho":0.5},
"hielo":{"agua":0.5,"planta":2,"volador":2},
"lucha":{"normal":2,"veneno":0.5,"volador":0.5,"psiquico":0.5,"bicho":0.5},
"veneno":{"planta":2,"veneno":0.5},"tierra":{"planta":0.5,"veneno":2,"volador":0.0,"bicho":0.5},
"volador":{"planta":2,"bicho":2},"psiquico":{"veneno":2,"psiquico":0.5},
"bicho":{"planta":2,"veneno":0.5,"volador":0.5,"psiquico":2},"dragon":{}}}"""
SEMILLA = "00000000000004f3"
JUGADAS = "Ĕņ11b2314241424b131pp12222p4p1c-22-a22121433p4442112-c14a-341124"
# The health of the two on the field after each turn.
SALUD = (
    "185 196|89 164|170 164|108 164|86 164|86 164|86 164|86 190|86 128|86 74|48 62|48 26|24 9|11 9|"
    "0 6|190 6|150 0|150 164|150 164|124 85|124 85|167 85|144 85|121 85|68 45|31 0|31 180|0 111|"
    "89 111|89 111|114 61|114 0"
)


def test_una_batalla_del_formato_2_se_repite_turno_a_turno():
    instantanea = reglamentos.leer_instantanea(INSTANTANEA)
    _, *estados = (estado for estado, _ in reglamentos.repetir(instantanea, SEMILLA, JUGADAS))
    salud = [f"{e.salud[0][e.activos[0]]} {e.salud[1][e.activos[1]]}" for e in estados]
    assert "|".join(salud) == SALUD
    assert estados[-1].desenlace == Desenlace(Motivo.VICTORIA, 0)


def test_lo_que_se_guarda_como_formato_2_tiene_esa_misma_forma():
    escrita = reglamentos.TACTICO.escribir(reglamentos.leer_instantanea(INSTANTANEA))
    assert json.loads(escrita) == json.loads(INSTANTANEA)
