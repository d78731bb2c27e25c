import io
from unittest.mock import patch

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from entrenadores import cuentas, intentos, monedero
from entrenadores.claves import Argon2
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego
from tests.apoyo.administracion import Administrador, con_permisos

pytestmark = pytest.mark.lento(0.3)

LOCAL = "127.0.0.1"


@pytest.fixture
def ana(catalogo):
    return Entrenador.objects.create_user("ana", password="1234")


def ahora(cuenta):
    return Entrenador.objects.get(pk=cuenta.pk)


def entrar(usuario, clave):
    return Administrador().abrir("login/?next=/admin/").enviar(username=usuario, password=clave)


def poner_clave(administrador, cuenta, clave, otra_vez=None):
    pagina = administrador.ficha(cuenta, "password")
    return pagina.enviar(password1=clave, password2=otra_vez or clave)


def bloquear(usuario):
    for _ in range(intentos.MAXIMO_DE_FALLOS):
        intentos.anotar_fallo(usuario, LOCAL)


def ordenar(*argumentos):
    with patch("pokebatalla.preparacion.preparar"):  # The test database has no data folder.
        call_command(*argumentos)


def test_corregir_el_elo_no_pisa_una_victoria_de_entretanto(profe, ana):
    puntos = ana.puntuaciones.create(variante="clasica", elo=1016, victorias=1)
    ficha = profe.ficha(puntos)
    ana.puntuaciones.update(victorias=2)
    ficha.enviar(elo=1200)
    assert list(ana.puntuaciones.values_list("elo", "victorias")) == [(1200, 2)]


def test_guardar_una_ficha_no_pisa_lo_que_el_entrenador_gano_entretanto(profe, ana):
    ficha = profe.ficha(ana)
    monedero.pagar(ana.pk, 100, "batalla")
    ficha.enviar(is_active=False, ajuste=-150, nota="por copiar", monedas=5)
    ana = ahora(ana)
    assert (ana.monedas, ana.is_active) == (50, False)
    ultimo = ana.apuntes.values_list("cantidad", "motivo", "referencia").last()
    assert ultimo == (-150, "admin", "profe: por copiar")


def test_no_se_quitan_mas_monedas_de_las_que_hay(profe, ana):
    assert "tiene ahora 100 monedas" in profe.ficha(ana).enviar(ajuste=-101).texto
    assert ahora(ana).monedas == 100


def test_con_el_disco_lleno_se_avisa_y_no_se_guarda_nada(profe, ana):
    def disco_lleno(ejecutar, sentencia, *resto):
        if sentencia.startswith('INSERT INTO "django_admin_log"'):
            raise OperationalError("database or disk is full")
        return ejecutar(sentencia, *resto)

    with connection.execute_wrapper(disco_lleno):
        pagina = profe.ficha(ana).enviar(ajuste=50)
    assert "El disco del servidor está lleno" in pagina.texto
    assert "tiene ahora" not in pagina.texto
    assert ahora(ana).monedas == 100


def test_una_clave_nueva_levanta_el_bloqueo_y_mata_los_tokens(profe, ana):
    token = cuentas.entrar(cuentas.comprobar("ana", "1234", LOCAL), de_consola=True).token
    bloquear("ana")
    assert "no coinciden" in poner_clave(profe, ana, "una", "otra").texto
    assert "de 1 a 128 caracteres" in poner_clave(profe, ana, "x" * 129).texto
    assert "ya puede entrar" in poner_clave(profe, ana, " otra ").texto
    assert not cuentas.comprobar("ana", " otra ", LOCAL).nueva
    assert cuentas.titular(token) is None


@pytest.mark.parametrize("camino", ["ficha", "propia", "changepassword"])
def test_cifrar_una_clave_no_retiene_el_cerrojo_ni_pisa_las_monedas(camino, ana, monkeypatch):
    Entrenador.objects.update(is_staff=True, is_superuser=True)
    administradora, cifrar, fuera = Administrador(ana), Argon2.encode, len(connection.atomic_blocks)

    def cifrar_mientras_gana(*argumentos):
        assert len(connection.atomic_blocks) == fuera
        monedero.pagar(ana.pk, 100, "batalla")
        return cifrar(*argumentos)

    monkeypatch.setattr(Argon2, "encode", cifrar_mientras_gana)
    if camino == "changepassword":
        monkeypatch.setattr("sys.stdin", io.StringIO("nueva\nnueva\n"))
        ordenar("changepassword", "Ana")
    else:
        if camino == "ficha":
            poner_clave(administradora, ana, "nueva")
        else:
            pagina = administradora.abrir("password_change/")
            pagina.enviar(old_password="1234", new_password1="nueva", new_password2="nueva")
        assert administradora.abrir("").estado == 200
    assert ahora(ana).monedas == 200
    assert ahora(ana).check_password("nueva")


def test_un_superusuario_da_permisos_con_nombres_en_espanol(profe, ana):
    permiso = Permission.objects.get(codename="change_tipodesobre")
    pagina = profe.abrir("auth/group/add/")
    assert "tienda: modificar" in pagina.texto
    pagina.enviar(name="tenderos", permissions=permiso.pk)
    ficha = profe.ficha(ana)
    assert "Can " not in ficha.texto + pagina.texto
    ficha.enviar(is_staff="on", groups=Group.objects.get().pk)
    profe.ficha(ana).enviar(ajuste=1)
    assert Administrador(ahora(ana)).abrir("sobres/tipodesobre/").estado == 200


def test_solo_un_superusuario_da_permisos_o_toca_a_otro_administrador(profe, ana):
    auxiliar = con_permisos("change_entrenador", "add_group", "change_group", "view_group")
    permiso = Permission.objects.get(codename="change_especie")
    auxiliar.ficha(ana).enviar(is_staff="on", is_superuser="on", user_permissions=permiso.pk)
    assert not (ahora(ana).is_staff or ahora(ana).is_superuser or ana.user_permissions.exists())
    assert auxiliar.abrir("auth/group/add/").estado == 403
    for colega in (profe.cuenta, auxiliar.cuenta):
        assert poner_clave(auxiliar, colega, "mia").estado == 403
        assert auxiliar.ficha(colega).enviar(is_active=False).estado == 403
    poner_clave(auxiliar, ana, "nueva")
    assert ahora(ana).check_password("nueva")


def test_un_superusuario_no_puede_dejarse_fuera(profe):
    profe.ficha(profe.cuenta).enviar(is_active=False, is_staff=False, is_superuser=False)
    assert profe.ficha(profe.cuenta).estado == 200


def test_un_jugador_no_entra_y_se_le_dice_por_que(ana):
    assert "puede jugar, pero no administrar" in entrar("ana", "1234").texto
    assert Administrador(ana).abrir("entrenadores/especie/").estado == 302


def test_la_entrada_comparte_el_limite_de_claves_incorrectas(ana):
    Entrenador.objects.update(is_staff=True)
    for _ in range(intentos.MAXIMO_DE_FALLOS - 1):
        intentos.anotar_fallo("ana", LOCAL)
    assert "Cerrar sesión" in entrar("ÁNA", "1234").texto
    assert "no son correctos" in entrar("ÁNA", "mal").texto
    assert "Demasiadas claves incorrectas para ana. Espera 5 min" in entrar("ana", "1234").texto
    with pytest.raises(ErrorDeJuego, match="Demasiadas"):
        cuentas.comprobar("ana", "1234", LOCAL)


def test_createsuperuser_crea_una_cuenta_que_administra_y_juega(db, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "secreta")
    ordenar("createsuperuser", "--noinput", "--username", "José", "--email", "j@example.com")
    assert "Catálogo" in entrar("jose", "secreta").texto
    jose = cuentas.entrar(cuentas.comprobar("jose", "secreta", LOCAL), de_consola=True).entrenador
    assert (jose.monedas, jose.sobres.count(), jose.email) == (100, 1, "j@example.com")


def test_createsuperuser_no_asciende_a_un_jugador_sin_que_se_pida(ana, monkeypatch):
    monedero.pagar(ana.pk, 7, "batalla")
    with pytest.raises(CommandError, match=r"Ya hay un entrenador llamado ana.*--ascender"):
        ordenar("createsuperuser", "--noinput", "--username", "Ana")
    monkeypatch.setattr("sys.stdin", io.StringIO("ana\nnueva\nnueva\n"))
    ordenar("createsuperuser", "--ascender")
    assert "no son correctos" in entrar("ana", "1234").texto
    assert "Catálogo" in entrar("ana", "nueva").texto
    assert ahora(ana).monedas == 107


@pytest.mark.parametrize(
    ("opciones", "entrada", "motivo"),
    [
        (["--noinput"], "", "Dalo con --username"),
        (["--username", "a b"], "", "de 2 a 24 letras"),
        (["--username", "eva"], "una\notra\n", "no coinciden"),
        (["--username", "eva"], "\n\n", "de 1 a 128 caracteres"),
        (["--username", "eva"], "", "Cancelado"),
    ],
)
def test_createsuperuser_explica_lo_que_falta(db, monkeypatch, opciones, entrada, motivo):
    monkeypatch.setattr("sys.stdin", io.StringIO(entrada))
    with pytest.raises(CommandError, match=motivo):
        ordenar("createsuperuser", *opciones)
    assert not Entrenador.objects.exists()
