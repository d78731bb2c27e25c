"""`manage.py bot` through a killed node."""

import signal

from tests.apoyo.azar import sufijo
from tests.apoyo.bots import EJEMPLOS, bot_en, jugar_como_rival


def test_un_bot_termina_su_batalla_y_busca_otra_aunque_maten_su_nodo(banco_sqlite):
    rival = banco_sqlite.tenaz(1)
    with bot_en(banco_sqlite, EJEMPLOS / "bot.py", "bot" + sufijo(3)) as bot:
        assert "busca rival en clasica" in bot.stdout.readline()
        rival("buscar_batalla")
        segundo = jugar_como_rival(rival, hasta=lambda evento: evento["turno"] == 2)

        banco_sqlite.proceso("nodo1").kill()

        rival(segundo["acciones"][0])
        assert jugar_como_rival(rival)["motivo"] == "victoria"
        assert "Se perdió la conexión" in bot.stdout.readline()
        assert f"contra {rival.usuario}" in bot.stdout.readline()
        rival("buscar_batalla")
        rival.evento("inicio")
        rival("rendirse")
        assert "victoria" in bot.stdout.readline()
        bot.send_signal(signal.SIGINT)
        assert (bot.wait(), bot.stdout.read()) == (130, "")
