"""A stand-in node that does what a test tells it, to reach moments that a real one hurries past."""

import asyncio
import datetime
import json
import ssl
from contextlib import suppress

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


class NodoDeGuion:
    """Answers sign-ins and `ayuda` itself. Other requests wait in `peticiones` for the test."""

    def __init__(self, tls=None):
        self.peticiones = asyncio.Queue()
        self.recibidas = []
        self.conexiones = []
        self.anunciados = []
        self.token_valido = True
        self._tls = tls

    async def abrir(self, puerto=0):
        self._servidor = await serve(self._atender, "127.0.0.1", puerto, ssl=self._tls)
        self.puerto = self._servidor.sockets[0].getsockname()[1]
        self.url = f"http{'s' if self._tls else ''}://127.0.0.1:{self.puerto}"
        return self

    async def morir(self):
        for conexion in self.conexiones:
            conexion.transport.abort()
        self._servidor.close()
        await self._servidor.wait_closed()

    async def siguiente(self):
        return await asyncio.wait_for(self.peticiones.get(), 30)

    async def enviar(self, **mensaje):
        await self.conexiones[-1].send(json.dumps(mensaje))

    async def responder(self, peticion, **datos):
        orden = peticion["orden"].split()[0]
        await self.enviar(id=peticion["id"], ok=True, orden=orden, datos=datos)

    async def _atender(self, conexion):
        self.conexiones.append(conexion)
        with suppress(ConnectionClosed):
            async for trama in conexion:
                self.recibidas.append(peticion := json.loads(trama))
                orden = peticion["orden"].split()[0]
                if orden == "reanudar" and not self.token_valido:
                    await self.enviar(
                        id=peticion["id"], ok=False, error="token_invalido", mensaje="Caducó."
                    )
                elif orden in ("conectar", "reanudar"):
                    await self.responder(peticion, usuario="ana", token="T", nodos=self.anunciados)
                elif orden == "ayuda":
                    await self.responder(peticion, ordenes=[])
                else:
                    self.peticiones.put_nowait(peticion)


def certificado_propio(carpeta):
    """A fresh self-signed `certificado.pem` there. Gives a server's context and its fingerprint."""
    clave = ec.generate_private_key(ec.SECP256R1())
    nombre = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "pruebas")])
    ahora, dia = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificado = x509.CertificateBuilder(
        nombre, nombre, clave.public_key(), x509.random_serial_number(), ahora - dia, ahora + dia
    ).sign(clave, hashes.SHA256())
    pem = serialization.Encoding.PEM
    carpeta.mkdir(parents=True, exist_ok=True)
    (carpeta / "certificado.pem").write_bytes(certificado.public_bytes(pem))
    (carpeta / "clave.pem").write_bytes(
        clave.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    contexto = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    contexto.load_cert_chain(carpeta / "certificado.pem", carpeta / "clave.pem")
    return contexto, certificado.fingerprint(hashes.SHA256()).hex(":").upper()
