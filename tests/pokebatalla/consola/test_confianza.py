import asyncio
import json
import os
import sys

import pytest

from tests.apoyo.nodo_de_guion import NodoDeGuion, certificado_propio

ARRANCAR = "import sys; from pokebatalla.consola import main; sys.exit(main(sys.argv[1:]))"


@pytest.fixture
def consola(tmp_path):
    async def correr(*argumentos, entrada=b""):
        proceso = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", ARRANCAR, *argumentos),
            env={**os.environ, "POKEBATALLA_DATOS": str(tmp_path / "datos")},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        salida, _ = await proceso.communicate(entrada)
        return proceso.returncode, salida.decode()

    return correr


async def test_una_huella_se_da_una_vez_y_si_cambia_no_se_envia_nada(consola, tmp_path):
    tls, huella = certificado_propio(tmp_path / "primero")
    nodo = await NodoDeGuion(tls).abrir()
    codigo, salida = await consola("--servidor", nodo.url, entrada=b"si\n")
    assert (codigo, nodo.recibidas) == (1, [])
    assert huella in salida.splitlines()
    assert "--huella" in salida

    assert await consola("--servidor", nodo.url, "--huella", huella) == (0, "")
    guardadas = json.loads((tmp_path / "datos/consola/huellas.json").read_text())
    assert guardadas == {"formato": 1, "huellas": {nodo.url: huella}}
    assert await consola("--servidor", f"127.0.0.1:{nodo.puerto}") == (0, "")

    await nodo.morir()
    tls, otra = certificado_propio(tmp_path / "segundo")
    impostor = await NodoDeGuion(tls).abrir(nodo.puerto)
    codigo, salida = await consola("--servidor", nodo.url, entrada=b"conectar ana 1234\n")
    await impostor.morir()
    assert (codigo, impostor.recibidas) == (1, [])
    assert "cambió" in salida
    assert otra in salida


async def test_el_certificado_de_la_carpeta_de_datos_no_se_pregunta(consola, tmp_path):
    nodo = await NodoDeGuion(certificado_propio(tmp_path / "datos" / "tls")[0]).abrir()
    resultado = await consola("--servidor", f"127.0.0.1:{nodo.puerto}")
    await nodo.morir()
    assert resultado == (0, "")
    assert [peticion["orden"] for peticion in nodo.recibidas] == ["ayuda"]


async def test_sin_servidor_en_la_direccion_dice_cual_y_que_hacer(consola):
    nodo = await NodoDeGuion().abrir()
    await nodo.morir()
    codigo, salida = await consola("--servidor", nodo.url)
    assert codigo == 1
    assert salida.startswith(f"No hay ningún servidor en {nodo.url}. Revisa")
