"""Checking the Redis that an operator gives in `REDIS_URL`."""

from nucleo.errores import ErrorDeJuego

_CANAL_DE_PRUEBA = "pokebatalla.nodo.0"  # Named like a node's, so that the same ACL applies.


def exigir_que_sirva(url: str) -> None:
    """Try what a node does with it. `redis_no_contesta` may pass by itself."""
    from redis import Redis, exceptions  # Only then is it worth the launcher's memory.

    try:
        with Redis.from_url(url, socket_connect_timeout=3, socket_timeout=3) as cliente:
            cliente.publish(_CANAL_DE_PRUEBA, "")
            with cliente.pubsub() as escucha:
                escucha.subscribe(_CANAL_DE_PRUEBA)
                escucha.get_message(timeout=3)
    except (exceptions.AuthenticationError, exceptions.ResponseError) as error:
        raise ErrorDeJuego(
            "ajustes_invalidos",
            f"El Redis de REDIS_URL rechaza al juego: «{error}». Revisa el usuario y la clave, y "
            "que su ACL permita: +@pubsub +@connection &pokebatalla.*",
        ) from None
    except exceptions.RedisError as error:
        raise ErrorDeJuego(
            "redis_no_contesta",
            f"El Redis de REDIS_URL no contesta ({error}). Arráncalo, o corrige esa variable.",
        ) from None
