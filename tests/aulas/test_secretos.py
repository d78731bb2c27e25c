"""A secret ends when its owner would expect: every kind of secret against every change."""

import io
from functools import partial
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile, TemporaryUploadedFile
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from aulas import grupos, tarjetas, torneos_del_grupo
from aulas.models import Alumno
from aulas.models import Docente as Profe
from entrenadores import cuentas, identidad, visibilidad
from entrenadores.admin_acceso import poner_clave
from entrenadores.archivos.citas import cita_de
from entrenadores.models import Acceso, Entrenador
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.models import EstadoDeArchivo
from nucleo.web import subidas
from tests.apoyo.administracion import Administrador, con_permisos
from tests.apoyo.archivos import (
    CLAVE_1234,
    Carpeta,
    aceptado,
    crear_entrenador,
    exportado,
)
from tests.apoyo.cluster import empezar
from tests.aulas.conftest import Docente
from torneos.models import Torneo

pytestmark = pytest.mark.lento(0.4)


def api(ruta, clave_unica=None, **cuerpo):
    cabeceras = {"Idempotency-Key": clave_unica} if clave_unica else {}
    return Client().post(f"/api/{ruta}", cuerpo, "application/json", headers=cabeceras).json()


def con_token(token, metodo="get"):
    return getattr(Client(), metodo)("/api/sesion", headers={"Authorization": f"Bearer {token}"})


class Aula:
    """Each method changes `cuenta`, by one of the ways that the product has."""

    def __init__(self, simulado, monkeypatch, tmp_path, settings):
        self.simulado, self._parche, self._carpeta = simulado, monkeypatch, Carpeta(tmp_path)
        settings.DATOS = tmp_path
        self.marta = Docente("marta", "2.º B")
        self.jefa = Administrador(crear_entrenador("jefa", is_staff=True, is_superuser=True))

    def con_sus_secretos(self, cuenta):
        self.cuenta, self.enchufe = cuenta, self.simulado.jugador(0, cuenta.username)
        self.consola = self.enchufe.token
        self.web = api("sesion", usuario=cuenta.username, clave="1234")["token"]
        self.pase = visibilidad.pase(cuenta.pk, "un torneo")
        return self

    def siguen(self):
        """The socket is tried first, before any periodic check can close it."""
        self.cuenta.refresh_from_db()
        valen = {
            "enchufe": self.enchufe.pedir("comprar_sobre basico")["ok"],
            "consola": con_token(self.consola).status_code == 200,
            "web": con_token(self.web).status_code == 200,
            "pase": visibilidad.titular(self.pase, "un torneo") == self.cuenta.pk,
            "clave": "token" in api("sesion", usuario=self.cuenta.username, clave="1234"),
        }
        assert self.cuenta.apuntes.filter(cantidad__lt=0).exists() == valen["enchufe"]
        return {secreto for secreto, vale in valen.items() if vale}

    def ordenar(self, *orden):
        self._parche.setattr("sys.stdin", io.StringIO("nueva\nnueva\n"))
        call_command(*orden, stdout=(salida := io.StringIO()))
        return salida.getvalue()

    def editar(self, archivo, cambio):
        self._carpeta.sincronizar()
        cambio(documento := self._carpeta.leer(archivo))
        self._carpeta.guardar(archivo, documento)
        self._carpeta.sincronizar()

    def _editar_la_cuenta(self, **campos):
        def cambio(documento):
            suya = (e for e in documento["entrenadores"] if e["usuario"] == self.cuenta.username)
            next(suya).update(campos)

        self.editar("trainers.dat", cambio)

    def _moderar(self, accion, **campos):
        self.marta.hacer(f"alumnos/{self.cuenta.pk}/{accion}", **campos)

    def nada(self):
        pass

    def cambiar_clave(self):
        self.enchufe("cambiar_clave 1234 nueva")

    def changepassword(self):
        self.ordenar("changepassword", self.cuenta.username)

    def clave_en_el_admin(self):
        pagina = self.jefa.abrir(f"entrenadores/entrenador/{self.cuenta.pk}/password/")
        return pagina.enviar(password1="nueva", password2="nueva").texto

    def clave_a_mano(self):
        self._editar_la_cuenta(clave="nueva")

    def otra_tarjeta(self):
        return self.marta.enviar("tarjetas", alumnos=self.cuenta.pk).content.decode()

    def renombrar(self):
        self._moderar("renombrar", usuario="otra")

    def renombrar_a_mano(self):
        self._editar_la_cuenta(usuario="a.mano")

    def mover(self):
        otro = grupos.crear(self.marta.cuenta, "Taller")
        self.marta.hacer("mover", alumnos=self.cuenta.pk, destino=otro.pk)
        assert otro.alumnos.exists()

    def sacar(self):
        self.marta.hacer("sacar", alumnos=self.cuenta.pk)

    def sacar_con_cuenta(self):
        self.marta.hacer("sacar", alumnos=self.cuenta.pk, con_cuenta="on")

    def sacar_y_readmitir(self):
        self.sacar(), self._moderar("readmitir")

    def desactivar(self):
        self._moderar("desactivar")

    def desactivar_en_el_admin(self):
        self.jefa.ficha(self.cuenta).enviar(is_active=False)

    def desactivar_y_volver(self):
        self.desactivar(), self._moderar("reactivar")

    def desactivar_y_volver_en_el_admin(self):
        self.desactivar_en_el_admin(), self.jefa.ficha(self.cuenta).enviar(is_active="on")

    def desactivar_y_volver_a_mano(self):
        self._editar_la_cuenta(activo=False), self._editar_la_cuenta(activo=True)

    def docente(self):
        self.ordenar("docente", self.cuenta.username, "--grupo", "2.º B")

    def docente_al_matricular(self):
        (lista := self._carpeta / "lista.txt").write_text("Iván Rey\n")
        self.ordenar("matricular", lista, "--grupo", "1 A", "--docente", self.cuenta.username)

    def docente_a_mano(self):
        self.editar("aulas.dat", lambda todo: todo["docentes"].append(self.cuenta.username))
        assert "changepassword" in self._carpeta.notas("aulas.dat")

    def docente_de_un_grupo_a_mano(self):
        usuario = self.cuenta.username
        self.editar("aulas.dat", lambda todo: todo["grupos"][0]["docentes"].append(usuario))

    def docente_al_importar(self):
        aceptado(exportado("aulas.dat") | {"docentes": [cita_de(self.cuenta)]})

    def compartir_el_grupo(self):
        self.marta.hacer("curso/compartir", nombre=self.cuenta.username)

    def personal_en_el_admin(self):
        assert "pierde su clave" in self.jefa.ficha(self.cuenta).enviar(is_staff="on").texto

    def superusuario_en_el_admin(self):
        self.jefa.ficha(self.cuenta).enviar(is_superuser="on")

    def ascender(self):
        self.ordenar("createsuperuser", "--ascender", "--username", self.cuenta.username)

    def cesar(self):
        self.ordenar("docente", self.cuenta.username, "--quitar")

    def cesar_y_volver(self):
        self.cesar(), self.docente()

    def clave_de_un_archivo_ajeno(self):
        cuenta = {"usuario": self.cuenta.username, "clave": "nueva"}
        aceptado({"entrenadores": [cuenta]}, reemplazar=True)


@pytest.fixture
def aula(simulado, monkeypatch, tmp_path, settings):
    for modulo in ("management.commands.docente", "management.commands.matricular", "preparacion"):
        monkeypatch.setattr(f"pokebatalla.{modulo}.preparar", lambda: None)
    return Aula(simulado, monkeypatch, tmp_path, settings)


TODO = "enchufe consola web pase clave"
DE_UN_ALUMNO = {
    "nada": f"{TODO} tarjeta",
    "mover": f"{TODO} tarjeta",
    "compartir_el_grupo": f"{TODO} tarjeta",  # Refused: no page makes a teacher.
    "sacar_con_cuenta": TODO,
    "sacar_y_readmitir": "clave",
    "cambiar_clave": "enchufe",
    **dict.fromkeys(("renombrar", "renombrar_a_mano"), "web pase clave tarjeta"),
    **dict.fromkeys(("changepassword", "clave_en_el_admin", "clave_a_mano", "otra_tarjeta"), ""),
    **dict.fromkeys(("desactivar", "desactivar_en_el_admin", "sacar"), ""),
    "desactivar_y_volver": "clave tarjeta",
    "desactivar_y_volver_en_el_admin": "clave tarjeta",
    "desactivar_y_volver_a_mano": "clave tarjeta",
    **dict.fromkeys(("docente", "docente_al_matricular", "docente_al_importar"), ""),
    **dict.fromkeys(("docente_a_mano", "docente_de_un_grupo_a_mano"), ""),
    **dict.fromkeys(("personal_en_el_admin", "superusuario_en_el_admin", "ascender"), ""),
}
DE_UN_DOCENTE = {
    **dict.fromkeys(("docente", "docente_al_matricular", "compartir_el_grupo"), f"{TODO} paginas"),
    "clave_de_un_archivo_ajeno": f"{TODO} paginas",
    "cambiar_clave": "enchufe",
    "renombrar_a_mano": "web pase clave paginas",
    "cesar": TODO,
    **dict.fromkeys(("changepassword", "clave_en_el_admin", "clave_a_mano"), ""),
    **dict.fromkeys(("desactivar_en_el_admin", "cesar_y_volver", "personal_en_el_admin"), ""),
    **dict.fromkeys(("desactivar_y_volver_en_el_admin", "desactivar_y_volver_a_mano"), "clave"),
}


def test_que_secretos_de_un_alumno_sobreviven(aula):
    for numero, (cambio, esperados) in enumerate(DE_UN_ALUMNO.items()):
        olga = aula.marta.alumno(usuario := f"olga{numero}")
        tarjetas.emitir(olga, "s")
        aula.con_sus_secretos(olga.entrenador)

        getattr(aula, cambio)()

        siguen = aula.siguen()
        if "token" in api("tarjeta", tarjeta=tarjetas.secreto_de(olga, "s")):
            siguen.add("tarjeta")
        assert siguen == set(esperados.split()), cambio
        if cambio in ("docente", "docente_al_matricular", "ascender"):
            entrada = Client().post("/aulas/entrar/", {"usuario": usuario, "clave": "nueva"})
            assert entrada.url == "/aulas/"


def test_que_secretos_de_un_docente_sobreviven(aula):
    for numero, (cambio, esperados) in enumerate(DE_UN_DOCENTE.items()):
        pablo = Docente(f"pablo{numero}", f"Grupo {numero}")
        aula.con_sus_secretos(pablo.cuenta)

        getattr(aula, cambio)()

        siguen = aula.siguen() | ({"paginas"} if pablo.get("/aulas/").status_code == 200 else set())
        assert siguen == set(esperados.split()), cambio


def restablecer(usuario):
    poner_clave(Entrenador.objects.get(username=usuario), CLAVE_1234.replace("VW1", "VW2"))


@pytest.mark.parametrize("nodo", [0, 1])
@pytest.mark.parametrize("orden", ["pasar", "rendirse", "estado", "perfil", "cambiar_clave 1234 x"])
def test_una_sesion_anulada_no_juega_ni_lee_y_su_batalla_sigue(simulado, nodo, orden):
    jugadores = list(simulado.pareja())
    empezar(*jugadores)
    ana, luis = jugadores.pop(nodo), jugadores.pop()
    luis("pasar")
    antes = simulado.sql("SELECT jugadas FROM batallas_encurso")

    restablecer(ana.usuario)

    assert ana.error(orden, unica="k") == "sesion_anulada"
    assert "cambió la clave" in ana.evento("desplazado", espera=0.1)["mensaje"]
    assert simulado.sql("SELECT jugadas FROM batallas_encurso") == antes
    assert luis("estado")["elegido"] and not luis.recibidos("turno", "fin", "estado")


def test_quien_pierde_la_sesion_sabe_por_que(aula):
    olga, raul = (aula.marta.alumno(usuario).entrenador for usuario in ("olga", "raul"))
    aula.con_sus_secretos(raul).renombrar()
    assert "conectar otra <clave>" in aula.enchufe.evento("desplazado", espera=3)["mensaje"]

    aula.con_sus_secretos(olga).desactivar()
    assert "desactivada" in aula.enchufe.evento("desplazado", espera=3)["mensaje"]
    assert "desactivada" in con_token(aula.web).json()["mensaje"]

    olga.refresh_from_db()
    dichos = aula.clave_en_el_admin(), aula.otra_tarjeta()
    for dicho in (*dichos, aula.ordenar("changepassword", olga.username)):
        assert "desactivada" in dicho and "ya puede entrar" not in dicho


def test_salir_en_el_navegador_acaba_tambien_con_su_enchufe(simulado):
    web = api("sesion", usuario="ana", clave="1234")["token"]
    pagina = simulado.reanudar(SimpleNamespace(token=web))

    assert con_token(web, "delete").status_code == 204

    assert con_token(pagina.token).status_code == 401
    assert pagina.error("comprar_sobre basico") == "sesion_anulada"


def test_lo_que_se_piensa_despacio_no_se_guarda_si_entretanto_acabo_la_sesion(aula, monkeypatch):
    olga = aula.marta.alumno("olga")
    aula.con_sus_secretos(olga.entrenador)

    def tras(cambio, funcion):
        def lenta(*argumentos, **opciones):
            with sql.transaccion():
                cambio()
            return funcion(*argumentos, **opciones)

        return lenta

    with monkeypatch.context() as parche:
        parche.setattr(
            sql, "escribir", tras(lambda: identidad.renombrar(olga.pk, "ola"), sql.escribir)
        )
        assert aula.enchufe.error("laberinto salir") == "sesion_anulada"
    with monkeypatch.context() as parche:
        parche.setattr(sql, "escribir", tras(lambda: restablecer("ola"), sql.escribir))
        cabeceras = {"Authorization": f"Bearer {aula.web}"}
        respuesta = Client().post("/api/partidas/1/abandonar", headers=cabeceras)
        assert (respuesta.status_code, respuesta.json()["error"]) == (401, "sin_sesion")
    monkeypatch.setattr(tarjetas, "cifrar", tras(lambda: restablecer("marta"), tarjetas.cifrar))
    assert "No se hizo nada" in aula.marta.hacer("tarjetas", alumno=olga.pk)
    assert Alumno.objects.get().tarjeta == ""


def test_una_pagina_no_guarda_nada_si_a_media_peticion_pierde_la_sesion_o_el_permiso(
    transactional_db, monkeypatch, settings, tmp_path
):
    settings.DATOS, marta = tmp_path, Docente("marta", "2.º B")
    olga, yo = marta.alumno("olga"), Entrenador.objects.filter(pk=marta.cuenta.pk)
    copa = torneos_del_grupo.organizar(marta.cuenta, marta.grupo, nombre="Copa")
    transaccion = sql.transaccion

    def importar():
        archivo = SimpleUploadedFile(
            "a.dat", b'{"entrenadores": [{"usuario": "zoe", "clave": "1"}]}'
        )
        marta.enviar("/admin/importar/", archivo=archivo, confirmar="1")
        return Entrenador.objects.filter(username="zoe").exists()

    def renombrar_el_torneo():
        marta.post(f"/api/torneos/{copa.pk}/renombrar", {"nombre": "Liga"}, "application/json")
        return Torneo.objects.filter(nombre="Liga").exists()

    def silenciar():
        marta.enviar(f"alumnos/{olga.pk}/silenciar")
        return Alumno.objects.get().silenciado

    def crear_un_grupo():
        marta.enviar(reverse("aulas:crear"), nombre="Taller")
        return grupos.con_nombre("Taller")

    def desactivar_en_el_admin():
        marta.enviar(f"/admin/entrenadores/entrenador/{olga.pk}/change/")
        return not Entrenador.objects.get(pk=olga.pk).is_active

    def subir_una_imagen():
        Image.new("RGB", (40, 40)).save(imagen := io.BytesIO(), "PNG")
        archivo = SimpleUploadedFile("a.png", imagen.getvalue())
        return marta.enviar("/laberintos/editor/api/imagenes", archivo=archivo).status_code == 200

    def empezar_de_nuevo(jefa):
        yo.update(is_staff=jefa, is_superuser=jefa, password=CLAVE_1234)
        marta.grupo.docentes.add(Profe.objects.get_or_create(entrenador=marta.cuenta)[0])
        marta.force_login(yo.get())

    def justo_antes_de_escribir(perdida):
        def tardia(**opciones):
            monkeypatch.setattr(sql, "transaccion", transaccion)
            perdida()
            return transaccion(**opciones)

        monkeypatch.setattr(sql, "transaccion", tardia)

    salir, otra_clave = Session.objects.all().delete, partial(yo.update, password="!")
    degradar, cesar = partial(yo.update, is_superuser=False), Profe.objects.all().delete
    for acto, jefa, perdidas in (
        (importar, True, (salir, otra_clave, degradar)),
        (subir_una_imagen, True, (salir, degradar)),
        (renombrar_el_torneo, False, (salir, otra_clave)),
        (silenciar, False, (salir, cesar, marta.grupo.docentes.clear)),
        (crear_un_grupo, False, (cesar,)),
        (desactivar_en_el_admin, True, (salir, degradar)),
    ):
        for perdida in perdidas:
            empezar_de_nuevo(jefa), justo_antes_de_escribir(perdida)
            assert not acto(), (acto, perdida)
        empezar_de_nuevo(jefa)
        assert acto(), acto


def test_el_proceso_que_lee_un_archivo_grande_hereda_la_condicion():
    imposible = partial(cuentas.cifrar, "")
    with sql.con_condicion(imposible), pytest.raises(ErrorDeJuego, match="Una clave tiene"):
        subidas.procesar(TemporaryUploadedFile("a.dat", "", 0, None), _escribir)


def _escribir(contenido, avisar):
    with sql.transaccion():
        pass


def test_una_tarjeta_entra_una_vez_y_solo_repite_para_quien_perdio_la_respuesta(marta, carpeta):
    olga = marta.alumno("olga")
    tarjetas.emitir(olga, "s")
    entrar = partial(api, "tarjeta", tarjeta=tarjetas.secreto_de(olga, "s"))
    carpeta.sincronizar()
    sin_usar = carpeta.leer("aulas.dat")

    token = entrar("k")["token"]

    assert entrar("k")["token"] == token and con_token(token).status_code == 200
    for otra in (entrar(), entrar("otra")):
        assert (otra["error"], otra["usuario"]) == ("tarjeta_usada", "olga")
    Acceso.objects.update(creado=timezone.now() - tarjetas.PLAZO_PARA_REINTENTAR)
    assert entrar("k")["error"] == "tarjeta_usada"
    Acceso.objects.update(creado=timezone.now())
    con_token(token, "delete")
    assert entrar("k")["error"] == "tarjeta_usada"

    sin_usar["alumnos"][0]["nombre"] = "Olga Sanz"  # An editor that had the file open meanwhile.
    carpeta.guardar("aulas.dat", sin_usar), carpeta.sincronizar()
    assert Alumno.objects.get().nombre == "Olga Sanz" and entrar()["error"] == "tarjeta_usada"

    Alumno.objects.all().delete(), EstadoDeArchivo.objects.filter(pk="aulas.dat").delete()
    carpeta.sincronizar()
    assert entrar()["error"] == "tarjeta_usada"
    restablecer("olga")
    assert entrar()["error"] == "tarjeta_invalida"


def test_el_personal_solo_hace_lo_que_se_le_permitio(marta):
    auxiliar = con_permisos("change_entrenador")
    assert auxiliar.abrir(f"entrenadores/entrenador/{marta.cuenta.pk}/password/").estado == 403
    rutas = "/laberintos/editor/", "/laberintos/editor/api/laberintos"
    assert [auxiliar.abrir(ruta).estado for ruta in rutas] == [403, 403]

    jefa = Administrador(crear_entrenador("jefa", is_staff=True, is_superuser=True))
    ficha = jefa.ficha(auxiliar.cuenta)
    assert "laberintos: modificar" in ficha.texto
    ficha.enviar(user_permissions=Permission.objects.get(codename="change_laberinto").pk)

    assert [auxiliar.abrir(ruta).estado for ruta in rutas] == [200, 200]
